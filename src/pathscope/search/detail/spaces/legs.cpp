#include "pathscope/search/detail/spaces/legs.hpp"

#include "pathscope/search/detail/expanders/line_of_sight.hpp"
#include "pathscope/search/detail/prepared.hpp"

#include <algorithm>

namespace pathscope::detail {
namespace {

Fixed straightLineCost(const Prepared& map, Cell from, Cell to) {
    return map.world().hasSquares() ? lineCost(map.scale, to - from)
                                    : map.space->openGroundCost(from, to);
}

Judgment judgeJump(const Space& space, Moves moves, NodeId from, Cell to) {
    Judgment whole{std::nullopt, {from, {}, 0}};
    for (Cell cell = space.cellOf(from); cell != to;) {
        const Cell bend = bendOfJump(cell, to, moves);
        cell = cell + stepAlong((bend == cell ? to : bend) - cell);
        const Judgment step = space.judge(whole.arc.node, cell);
        if (!step) return {space.grid().isFree(cell) ? step.obstacle : Obstacle::NoLineOfSight};
        whole.arc = {step.arc.node, step.arc.heading, whole.arc.cost + step.arc.cost};
    }
    return whole;
}

} // namespace

Judgment judgeLeg(const Prepared& map, Algorithm algorithm, NodeId from, Cell to) {
    const Space& space = *map.space;
    const Judgment step = space.judge(from, to);
    // With 4 moves, a jump that bends can end on a diagonal neighbor.
    const Moves moves = map.options.movement.moves;
    if (algorithm == Algorithm::JumpPoints && !step &&
        (moves == Moves::Four || step.obstacle == Obstacle::NotNeighbors))
        return judgeJump(space, moves, from, to);
    if (algorithm != Algorithm::ThetaStar || !space.grid().isFree(to)) return step;
    const Cell cell = space.cellOf(from);
    if (!hasLineOfSight(map, cell, to)) return {Obstacle::NoLineOfSight};
    return {std::nullopt, {space.nodeAt(to), {}, lineCost(map.scale, to - cell)}};
}

std::vector<Fixed> totalsAlong(const Prepared& map, Algorithm algorithm,
                               std::span<const Cell> path) {
    std::vector<Fixed> totals{0};
    NodeId node = path.empty() ? NodeId{} : map.space->nodeAt(path.front());
    for (std::size_t i = 1; i < path.size(); ++i) {
        const Judgment leg = judgeLeg(map, algorithm, node, path[i]);
        totals.push_back(totals.back() +
                         (leg ? leg.arc.cost : straightLineCost(map, path[i - 1], path[i])));
        node = leg ? leg.arc.node : map.space->nodeAt(path[i]);
    }
    return totals;
}

} // namespace pathscope::detail
