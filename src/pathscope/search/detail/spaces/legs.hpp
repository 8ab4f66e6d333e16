#pragma once

#include "pathscope/grid/cell.hpp"
#include "pathscope/search/detail/spaces/space.hpp"
#include "pathscope/search/options.hpp"
#include <algorithm>
#include <span>

namespace pathscope::detail {

struct Prepared;

/// Where a jump changes direction. It takes its diagonal steps first or, with 4 moves, those along
/// the column. One that does not change direction has its bend at either end.
constexpr Cell bendOfJump(Cell from, Cell to, Moves moves) {
    if (moves == Moves::Four) return {from.x, to.y};
    const Cell offset = to - from;
    const int steps = std::min(std::max(offset.x, -offset.x), std::max(offset.y, -offset.y));
    return from + Cell{std::clamp(offset.x, -steps, steps), std::clamp(offset.y, -steps, steps)};
}

/// The step that leads along this offset, which is straight or diagonal.
constexpr Cell stepAlong(Cell offset) {
    return {std::clamp(offset.x, -1, 1), std::clamp(offset.y, -1, 1)};
}

/// Judges one leg of a path as this algorithm may take it: a straight line for Theta*, a run of
/// steps for jump point search, and a single step for the others.
Judgment judgeLeg(const Prepared& map, Algorithm algorithm, NodeId from, Cell to);

/// The cost from the first cell of a path to each of its cells. A leg that is not legal, as a
/// faulty or a smoothed path may have, counts as a straight line on plain ground.
std::vector<Fixed> totalsAlong(const Prepared& map, Algorithm algorithm,
                               std::span<const Cell> path);

/// Whether a path changes direction at `middle`.
constexpr bool turnsAt(Cell before, Cell middle, Cell after) {
    const Cell in = middle - before;
    const Cell out = after - middle;
    return in.x * out.y != in.y * out.x || in.x * out.x + in.y * out.y < 0;
}

constexpr std::size_t countTurns(std::span<const Cell> path) {
    std::size_t turns = 0;
    for (std::size_t i = 2; i < path.size(); ++i)
        turns += turnsAt(path[i - 2], path[i - 1], path[i]) ? 1U : 0U;
    return turns;
}

} // namespace pathscope::detail
