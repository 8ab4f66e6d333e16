#pragma once

#include "pathscope/grid/detail/regions.hpp"
#include "pathscope/trace/detail/recorded_search.hpp"
#include "pathscope/trace/detail/trace.hpp"

namespace pathscope::detail {

/// How far a run has come.
struct RunOutcome {
    /// Holds the path once the search has ended.
    SearchResult result;
    Step steps = 0;
    /// No further step will come. A recording that was cut off has ended without a result.
    bool hasEnded = true;
    /// Why the search cannot go on, or empty.
    std::string error = {};
};

/// Fills a run's trace with events.
class RunSource {
public:
    virtual ~RunSource() = default;

    /// The options that the map must be prepared with, for a run that has these.
    virtual SearchOptions optionsToPrepare(const SearchOptions& options,
                                           const Grid& grid) const = 0;
    virtual RunOutcome begin(const PreparedMap& map, Query query, Trace& trace) = 0;
    /// Goes on to this step. With `records` false, the steps are taken and the trace is left alone.
    virtual RunOutcome runTo(Step step, Trace& trace, bool records) = 0;
};

/// pathscope's own search, which is resumed as far as the user wants to see.
class LiveSource final : public RunSource {
public:
    SearchOptions optionsToPrepare(const SearchOptions& options,
                                   const Grid& /*grid*/) const override {
        return options;
    }
    RunOutcome begin(const PreparedMap& map, Query query, Trace& trace) override;
    RunOutcome runTo(Step step, Trace& trace, bool records) override;

private:
    RunOutcome collect(Trace& trace) const;

    Search search_;
};

/// Somebody else's search, whose events are all there from the start.
class RecordedSource final : public RunSource {
public:
    explicit RecordedSource(SharedRecording search) : search_(std::move(search)) {}

    const RecordedSearch& search() const { return *search_; }

    /// Only the rules of movement count. The search's heuristic is in its events.
    SearchOptions optionsToPrepare(const SearchOptions& options, const Grid& grid) const override;
    RunOutcome begin(const PreparedMap& map, Query query, Trace& trace) override;
    RunOutcome runTo(Step /*step*/, Trace& /*trace*/, bool /*records*/) override {
        return outcome_;
    }

private:
    SharedRecording search_;
    RunOutcome outcome_;
};

} // namespace pathscope::detail
