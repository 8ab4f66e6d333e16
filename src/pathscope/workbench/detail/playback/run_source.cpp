#include "pathscope/workbench/detail/playback/run_source.hpp"

#include "pathscope/analysis/detail/truth/shortest.hpp"
#include "pathscope/search/detail/prepared.hpp"
#include "pathscope/search/detail/search_state.hpp"
#include "pathscope/search/detail/spaces/legs.hpp"

namespace pathscope::detail {
namespace {

Status statusOf(Ending ending) {
    switch (ending) {
    case Ending::Unfinished: return Status::Running;
    case Ending::Found: return Status::Found;
    case Ending::NoPath: return Status::NoPath;
    case Ending::StartBlocked: return Status::StartBlocked;
    case Ending::GoalBlocked: return Status::GoalBlocked;
    case Ending::GaveUp: return Status::BudgetSpent;
    }
    return Status::NotStarted;
}

} // namespace

RunOutcome LiveSource::begin(const PreparedMap& map, Query query, Trace& trace) {
    trace.reset(traceHeader(map, query.start, query.goal));
    search_.start(map, query.start, query.goal, &trace.log());
    return collect(trace);
}

RunOutcome LiveSource::runTo(Step step, Trace& trace, bool records) {
    if (!records) search_.state().log = nullptr;
    search_.resume(step - search_.steps());
    return collect(trace);
}

RunOutcome LiveSource::collect(Trace& trace) const {
    trace.catchUp();
    return {search_.result(), static_cast<Step>(search_.steps()),
            search_.status() != Status::Running, search_.problem()};
}

SearchOptions RecordedSource::optionsToPrepare(const SearchOptions& options,
                                               const Grid& grid) const {
    return shortestPathOptions(options, grid.data());
}

RunOutcome RecordedSource::begin(const PreparedMap& map, Query /*query*/, Trace& trace) {
    replay(*search_, trace);
    const Step steps = trace.steps();
    SearchResult result{
        statusOf(search_->ending), {}, 0, steps - (steps > 0 && trace.tookGoal(steps) ? 1 : 0)};
    if (search_->events.empty()) result.expanded = search_->expansions;
    for (const Cell cell : search_->path) result.path.push_back(search_->onGrid(cell));
    const Prepared& rules = *map.data();
    result.cost =
        rules.scale.toCost(totalsAlong(rules, search_->options.algorithm, result.path).back());
    return outcome_ = {std::move(result), steps};
}

} // namespace pathscope::detail
