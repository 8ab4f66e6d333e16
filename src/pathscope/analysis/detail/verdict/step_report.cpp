#include "pathscope/analysis/detail/verdict/step_report.hpp"

#include "pathscope/analysis/detail/truth/shortest.hpp"

namespace pathscope::detail {

namespace {

/// The node that a step expanded. With one state a cell, its heading is that of its parent's step.
NodeId takenNode(const Trace& trace, Step step, const Space& space) {
    const Cell cell = trace.takenAt(step);
    const std::optional<Cell> parent = trace.inspectTaken(step).parent;
    if (trace.header().hasHeadings || !parent)
        return space.nodeAt(cell, layerOf(trace.headingTakenAt(step)));
    const Judgment arrival = space.judge(space.nodeAt(*parent), cell);
    return arrival ? arrival.arc.node : space.nodeAt(cell);
}

NeighborFate fateOf(const CellInfo& before, bool wasGivenG, double offered) {
    if (before.state == CellState::Unseen) return NeighborFate::Opened;
    if (before.state == CellState::Open)
        return wasGivenG ? NeighborFate::Improved : NeighborFate::NoBetter;
    if (wasGivenG) return NeighborFate::Reopened;
    return excessOver(before.g, offered) > 0 ? NeighborFate::ClosedButCheaper
                                             : NeighborFate::Closed;
}

} // namespace

std::vector<NeighborReport> reportStep(const Trace& trace, Step step, const Prepared& map,
                                       std::size_t limit) {
    if (trace.tookGoal(step)) return {};
    const Space& space = *map.space;
    const Cell cell = trace.takenAt(step);
    const double g = trace.inspectTaken(step).g;

    std::vector<NeighborReport> reports;
    const NodeId node = takenNode(trace, step, space);
    const TieBreaker& ends = trace.header().ties;
    for (const Neighbor& neighbor : space.neighborsOf(cell)) {
        if (reports.size() == limit) break;
        const Judgment move = space.judge(node, neighbor.cell);
        if (!move) {
            reports.push_back({neighbor, NeighborFate::Blocked, move.obstacle});
            continue;
        }
        // The start and the goal have one state each.
        const bool hasHeading =
            trace.header().hasHeadings && neighbor.cell != ends.start && neighbor.cell != ends.goal;
        const CellInfo before =
            trace.infoOf(trace.entryAt(neighbor.cell, hasHeading ? move.arc.heading : Heading(),
                                       trace.opensThrough(step - 1)),
                         step - 1);
        const double offered = g + map.scale.toCost(move.arc.cost);
        const OpenId latest = trace.latestOpen(neighbor.cell, trace.opensThrough(step));
        const bool wasGivenG = latest != kNoOpen && latest >= trace.opensThrough(step - 1);
        const Fixed turn =
            space.layers() == 1
                ? 0
                : move.arc.cost -
                      map.ground->judge(space.withoutHeading(node), neighbor.cell).arc.cost;
        reports.push_back({neighbor,
                           fateOf(before, wasGivenG, offered),
                           {},
                           offered,
                           before.g,
                           map.scale.toCost(turn)});
    }
    return reports;
}

} // namespace pathscope::detail
