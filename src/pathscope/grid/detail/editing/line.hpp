#pragma once

#include "pathscope/grid/cell.hpp"

#include <cstdlib>

namespace pathscope::detail {

/// Visits the cells on a line, both ends included. The line takes only straight steps, so that a
/// wall drawn along it blocks diagonal steps under every corner-cutting rule.
template <class Visit> void forEachOnLine(Cell from, Cell to, const Visit& visit) {
    const std::int64_t across = std::abs(to.x - from.x);
    const std::int64_t down = std::abs(to.y - from.y);
    std::int64_t error = across - down;
    visit(from);
    for (Cell cell = from; cell != to; visit(cell)) {
        if (error >= 0 && cell.x != to.x) {
            cell.x += to.x > from.x ? 1 : -1;
            error -= 2 * down;
        } else {
            cell.y += to.y > from.y ? 1 : -1;
            error += 2 * across;
        }
    }
}

} // namespace pathscope::detail
