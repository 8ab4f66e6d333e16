#pragma once

#include "pathscope/analysis/detail/tuning/search_pool.hpp"
#include "pathscope/analysis/detail/tuning/tuning.hpp"
#include "pathscope/search/detail/prepared.hpp"

#include <deque>

namespace pathscope::detail {

/// The queries of a tuning.
enum class Sample : std::uint8_t {
    /// The levels' own, on which the choice is made.
    Listed,
    /// Fresh ones, half of them short, on which a limit that is not guaranteed must hold too.
    Stress,
    /// Fresh ones that are only reported.
    HeldOut
};

/// Runs settings over the queries of some levels, and remembers what each has run.
///
/// The queries are in a fixed, scattered order, so that any first part of them is a fair sample.
class TrialRunner {
public:
    struct Trial {
        TriedSetting setting;
        /// The setting's prepared map, for each level.
        std::vector<PreparedMap> maps;
        /// For each Sample, the outcomes of the queries that it has run, which are the first ones.
        std::array<std::vector<QueryOutcome>, 3> bySample;

        const std::vector<QueryOutcome>& outcomes(Sample sample = Sample::Listed) const {
            return bySample[static_cast<std::size_t>(sample)];
        }
    };

    TrialRunner(std::span<const TunedLevel> levels, unsigned threads, TimeSource clock,
                Progress& progress);

    const Stopwatch& stopwatch() const { return stopwatch_; }

    std::span<const QueryScore> queries(Sample sample = Sample::Listed) const {
        return setOf(sample).queries;
    }
    std::size_t queryCount(Sample sample = Sample::Listed) const { return queries(sample).size(); }
    std::deque<Trial>& trials() { return trials_; }

    /// Adds a trial for each new candidate that every level supports. Fails if the very first
    /// candidate is unsupported.
    Result<std::vector<Trial*>> addTrials(const std::vector<Settings>& candidates);
    /// Runs each trial up to this many queries, and finds their shortest costs.
    Result<void> run(std::span<Trial* const> trials, std::size_t count,
                     Sample sample = Sample::Listed);

    /// Over the first `count` queries, as far as the trial has run them.
    Tally tally(const Trial& trial, std::size_t count = SIZE_MAX,
                Sample sample = Sample::Listed) const;
    std::vector<QueryScore> worstQueries(const Trial& trial) const;

private:
    struct QuerySet {
        std::vector<QueryScore> queries;
        /// The ground truth of the first queries.
        std::vector<QueryOutcome> shortest;
    };

    const QuerySet& setOf(Sample sample) const { return sets_[static_cast<std::size_t>(sample)]; }
    void addFreshQueries(std::size_t level);
    Result<Trial> prepareTrial(const Settings& settings, const Trial* sameTables) const;
    Result<void> search(std::span<Trial* const> trials, std::size_t count, Sample sample);
    void retime(Trial& trial, std::size_t first);
    /// Of the trials whose paths are always the shortest, the one of least work so far, or null.
    Trial* quickestExactTrial();
    Result<void> findShortestCosts(std::size_t count, Sample sample);
    double excessOf(const Trial& trial, std::size_t query, Sample sample) const;

    std::span<const TunedLevel> levels_;
    SearchPool pool_;
    Stopwatch stopwatch_;
    Progress& progress_;
    std::array<QuerySet, 3> sets_;
    std::deque<Trial> trials_;
};

} // namespace pathscope::detail
