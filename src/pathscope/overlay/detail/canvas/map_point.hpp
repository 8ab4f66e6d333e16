#pragma once

#include "pathscope/grid/cell.hpp"

namespace pathscope::detail {

/// A position or offset on the map as it is drawn, with y down. Whatever the zoom, one unit is
/// about the width of a cell.
struct MapPoint {
    double x = 0;
    double y = 0;

    friend constexpr bool operator==(MapPoint, MapPoint) = default;
    friend constexpr MapPoint operator+(MapPoint a, MapPoint b) { return {a.x + b.x, a.y + b.y}; }
    friend constexpr MapPoint operator-(MapPoint a, MapPoint b) { return {a.x - b.x, a.y - b.y}; }
    friend constexpr MapPoint operator*(MapPoint a, double factor) {
        return {a.x * factor, a.y * factor};
    }
};

struct MapBox {
    MapPoint min;
    MapPoint max;

    constexpr bool contains(MapPoint point) const {
        return point.x >= min.x && point.y >= min.y && point.x < max.x && point.y < max.y;
    }
};

struct MapSegment {
    MapPoint from;
    MapPoint to;
};

/// Lays out columns and rows as equal parallelograms. The default is unit squares.
struct Lattice {
    /// Where the outer corner of cell 0,0 lies.
    MapPoint origin;
    /// The offsets from a cell to the next column and to the next row.
    MapPoint columnStep{1, 0};
    MapPoint rowStep{0, 1};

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
