#pragma once

#include "pathscope/grid/cell.hpp"

#include <algorithm>

namespace pathscope::detail {

/// A rectangle of cells, from the corner `min` up to but not including the corner `end`.
struct CellRect {
    Cell min;
    Cell end;

    static constexpr CellRect around(Cell cell) { return {cell, cell + Cell{1, 1}}; }
    static constexpr CellRect spanning(Cell a, Cell b) { return around(a).joined(around(b)); }

    constexpr int width() const { return end.x - min.x; }
    constexpr int height() const { return end.y - min.y; }
    constexpr bool empty() const { return width() <= 0 || height() <= 0; }
    constexpr bool contains(Cell cell) const {
        return cell.x >= min.x && cell.y >= min.y && cell.x < end.x && cell.y < end.y;
    }
    /// Returns the smallest rectangle that holds both.
    constexpr CellRect joined(CellRect other) const {
        if (empty() || other.empty()) return empty() ? other : *this;
        return {{std::min(min.x, other.min.x), std::min(min.y, other.min.y)},
                {std::max(end.x, other.end.x), std::max(end.y, other.end.y)}};
    }
    /// Returns the part that the two rectangles share, which may be empty.
    constexpr CellRect clipped(CellRect other) const {
        return {{std::max(min.x, other.min.x), std::max(min.y, other.min.y)},
                {std::min(end.x, other.end.x), std::min(end.y, other.end.y)}};
    }
    template <class Visit> constexpr void forEach(const Visit& visit) const {
        for (int y = min.y; y < end.y; ++y)
            for (int x = min.x; x < end.x; ++x) visit(Cell{x, y});
    }
};

} // namespace pathscope::detail
