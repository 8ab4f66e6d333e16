#pragma once

#include "pathscope/grid/cell.hpp"

#include <span>

namespace pathscope::detail {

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
