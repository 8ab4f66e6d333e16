#include "pathscope/analysis/detail/verdict/step_report.hpp"

#include "pathscope/analysis/detail/truth/shortest.hpp"

namespace pathscope::detail {

namespace {

NeighborFate fateOf(const CellInfo& before, bool wasGivenG, double offered) {
    if (before.state == CellState::Unseen) return NeighborFate::Opened;
    if (before.state == CellState::Open)
        return wasGivenG ? NeighborFate::Improved : NeighborFate::NoBetter;
    if (wasGivenG) return NeighborFate::Reopened;
    return excessOver(before.g, offered) > 0 ? NeighborFate::ClosedButCheaper
                                             : NeighborFate::Closed;
}

} // namespace

std::vector<NeighborReport> reportStep(const Trace& trace, Step step, const Prepared& map) {
    if (trace.tookGoal(step)) return {};
    const Space& space = *map.space;
    const Cell cell = trace.takenAt(step);
    const double g = trace.inspectTaken(step).g;

    std::vector<NeighborReport> reports;
    for (const Neighbor& neighbor : space.neighborsOf(cell)) {
        const Judgment move = space.judge(space.nodeAt(cell), neighbor.cell);
        if (!move) {
            reports.push_back({neighbor, NeighborFate::Blocked, move.obstacle});
            continue;
        }
        const CellInfo before = trace.inspect(neighbor.cell, step - 1);
        const double offered = g + map.scale.toCost(move.arc.cost);
        const bool wasGivenG = trace.latestOpen(neighbor.cell, trace.opensThrough(step)) >=
                               trace.opensThrough(step - 1);
        reports.push_back({neighbor, fateOf(before, wasGivenG, offered), {}, offered, before.g});
    }
    return reports;
}

} // namespace pathscope::detail
