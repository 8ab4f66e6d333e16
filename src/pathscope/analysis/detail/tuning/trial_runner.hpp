#pragma once

#include "pathscope/analysis/detail/tuning/search_pool.hpp"
#include "pathscope/analysis/detail/tuning/tuning.hpp"
#include "pathscope/search/detail/prepared.hpp"

#include <deque>

namespace pathscope::detail {

/// Runs settings over the queries of some levels, and remembers what each has run.
///
/// The queries are in a fixed, scattered order, so that any first part of them is a fair sample.
class TrialRunner {
public:
    struct Trial {
        TriedSetting setting;
        /// The setting's prepared map, for each level.
        std::vector<PreparedMap> maps;
        /// The outcomes of the queries that the trial has run, which are always the first ones.
        std::vector<QueryOutcome> outcomes;
    };

    TrialRunner(std::span<const TunedLevel> levels, unsigned threads, Progress& progress);

    std::size_t queryCount() const { return queries_.size(); }
    const std::deque<Trial>& trials() const { return trials_; }

    /// Adds a trial for each new candidate that every level supports. Fails if the very first
    /// candidate is unsupported.
    Result<std::vector<Trial*>> addTrials(const std::vector<Settings>& candidates);
    /// Runs each trial up to this many queries.
    Result<void> run(std::span<Trial* const> trials, std::size_t count);
    /// Finds each query's shortest cost. The level's own setting supplies it if that setting is
    /// exact, and the ground truth otherwise.
    Result<void> findShortestCosts();

    Tally tally(const Trial& trial, std::size_t first, std::size_t end) const;
    std::vector<QueryScore> worstQueries(const Trial& trial) const;

private:
    Result<Trial> prepareTrial(const Settings& settings, const Trial* sameTables) const;
    double excessOf(const Trial& trial, std::size_t query) const;

    std::span<const TunedLevel> levels_;
    SearchPool pool_;
    Progress& progress_;
    std::vector<QueryScore> queries_;
    std::vector<QueryOutcome> shortest_;
    std::deque<Trial> trials_;
};

} // namespace pathscope::detail
