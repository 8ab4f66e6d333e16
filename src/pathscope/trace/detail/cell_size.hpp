#pragma once

#include "pathscope/grid/graph.hpp"

#include "pathscope/grid/detail/navmesh/flat_point.hpp"
#include <algorithm>
#include <cmath>
#include <optional>

namespace pathscope::detail {

/// How points in a game's own units become cells.
struct CellSize {
    double width = 1;
    double height = 1;
    GraphPoint origin = {};

    /// Returns nothing for a point that is not finite, or is a billion cells away.
    std::optional<Cell> cellAt(GraphPoint point) const {
        // A cell's corner belongs to it, even though 0.3 / 0.1 comes out below 3.
        constexpr double kRounding = 1e-6;
        const double x = std::floor((point.x - origin.x) / width + kRounding);
        const double y = std::floor((point.y - origin.y) / height + kRounding);
        if (!(std::abs(x) <= 1e9 && std::abs(y) <= 1e9)) return std::nullopt;
        return Cell{static_cast<int>(x), static_cast<int>(y)};
    }
    /// The most cells that a distance can span.
    double inCells(double distance) const { return distance / std::min(width, height); }

    friend bool operator==(const CellSize&, const CellSize&) = default;
};

/// The cell of a point that is measured in cells. Where there is none, it is one that no map has.
inline Cell cellHolding(FlatPoint point) {
    constexpr int kFar = 1'000'000'000;
    return CellSize{}.cellAt({point.x, point.y}).value_or(Cell{kFar, kFar});
}

} // namespace pathscope::detail
