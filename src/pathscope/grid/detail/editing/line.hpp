#pragma once

#include "pathscope/grid/cell.hpp"

#include <cstdlib>

namespace pathscope::detail {

/// Visits the cells from one to the other by straight steps only, so that a wall drawn along
/// them stops a diagonal step under every corner rule.
template <class Visit> void forEachOnLine(Cell from, Cell to, const Visit& visit) {
    const std::int64_t across = std::abs(to.x - from.x);
    const std::int64_t down = std::abs(to.y - from.y);
    std::int64_t lead = across - down;
    visit(from);
    for (Cell cell = from; cell != to; visit(cell)) {
        if (lead >= 0 && cell.x != to.x) {
            cell.x += to.x > from.x ? 1 : -1;
            lead -= 2 * down;
        } else {
            cell.y += to.y > from.y ? 1 : -1;
            lead += 2 * across;
        }
    }
}

} // namespace pathscope::detail
