#pragma once

#include "pathscope/grid/cell.hpp"
#include "pathscope/grid/detail/navmesh/flat_point.hpp"
#include <algorithm>
#include <cmath>
#include <optional>

namespace pathscope::detail {

/// A position or offset on the map as it is drawn, with y down. Whatever the zoom, one unit is
/// about the width of a cell.
using MapPoint = FlatPoint;

using MapBox = FlatBox;

struct MapSegment {
    MapPoint from;
    MapPoint to;

    constexpr MapPoint middle() const { return (from + to) * 0.5; }
    double distanceTo(MapPoint point) const {
        const MapPoint along = to - from;
        const double share = along == MapPoint{} ? 0 : (point - from).dot(along) / along.dot(along);
        return (from + along * std::clamp(share, 0.0, 1.0) - point).length();
    }
};

/// How hexagons sit on a lattice. They stand in lines, which are its rows or its columns.
struct HexLines {
    bool areColumns = false;
    /// How far the even lines are shifted along themselves, in cells. The odd lines are shifted as
    /// far the other way.
    double stagger = 0;

    constexpr MapPoint shiftOf(Cell cell) const {
        const double shift = ((areColumns ? cell.x : cell.y) & 1) == 0 ? stagger : -stagger;
        return areColumns ? MapPoint{0, shift} : MapPoint{shift, 0};
    }
};

/// Lays out columns and rows as equal parallelograms. The default is unit squares.
struct Lattice {
    /// Where the outer corner of cell 0,0 lies.
    MapPoint origin;
    /// The offsets from a cell to the next column and to the next row.
    MapPoint columnStep{1, 0};
    MapPoint rowStep{0, 1};
    /// Set if each parallelogram stands for a hexagon that is large enough to show its shape.
    std::optional<HexLines> hexes = {};

    /// Whether the parallelograms are upright rectangles.
    constexpr bool isUpright() const { return columnStep.y == 0 && rowStep.x == 0; }
    constexpr MapPoint cornerOf(Cell cell) const {
        return origin + columnStep * cell.x + rowStep * cell.y;
    }
    /// How many columns (x) and rows (y) an offset on the map crosses.
    constexpr MapPoint columnsAndRowsIn(MapPoint offset) const {
        const double area = columnStep.x * rowStep.y - columnStep.y * rowStep.x;
        return {(offset.x * rowStep.y - offset.y * rowStep.x) / area,
                (offset.y * columnStep.x - offset.x * columnStep.y) / area};
    }
};

} // namespace pathscope::detail
