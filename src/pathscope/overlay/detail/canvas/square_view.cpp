#include "pathscope/overlay/detail/canvas/square_view.hpp"

#include "pathscope/search/detail/spaces/legs.hpp"

#include "pathscope/search/options.hpp"
#include <algorithm>
#include <cmath>

namespace pathscope::detail {
namespace {

MapPoint topLeftOf(Cell cell) { return Lattice{}.cornerOf(cell); }

/// The square under a point, which may be off the map. The limit is beyond the largest map, and
/// keeps a stroke short when the pointer is far away.
Cell squareAt(MapPoint point) {
    const auto index = [](double position) {
        constexpr double kLimit = 20'000;
        return static_cast<int>(std::clamp(std::floor(position), -kLimit, kLimit));
    };
    return {index(point.x), index(point.y)};
}

} // namespace

SquareView::SquareView(const MapSource& source)
    : bounds_{{0, 0}, {source.grid.width(), source.grid.height()}},
      coordinates_(source.coordinates) {}

MapPoint SquareView::extent() const { return topLeftOf(bounds_.end); }

MapPoint SquareView::toHost(MapPoint point) const {
    if (coordinates_.origin == Origin::BottomLeft) point.y = bounds_.height() - point.y;
    return point + topLeftOf(coordinates_.offset);
}

void SquareView::outlineOf(Cell cell, std::vector<MapPoint>& corners) const {
    const double x = cell.x;
    const double y = cell.y;
    corners = {{x, y}, {x + 1, y}, {x + 1, y + 1}, {x, y + 1}};
}

std::optional<MapBox> SquareView::boxOf(CellRect cells) const {
    return MapBox{topLeftOf(cells.min), topLeftOf(cells.end)};
}

std::vector<MapPoint> SquareView::lineThrough(std::span<const Cell> path) const {
    std::vector<MapPoint> points;
    for (std::size_t i = 0; i < path.size(); ++i)
        if (i == 0 || i + 1 == path.size() || turnsAt(path[i - 1], path[i], path[i + 1]))
            points.push_back(centerOf(path[i]));
    return points;
}

std::optional<Cell> SquareView::pick(MapPoint point) const {
    const Cell cell = squareAt(point);
    return bounds_.contains(cell) ? std::optional(cell) : std::nullopt;
}

Shape SquareView::cellsIn(MapBox box) const {
    const CellRect cells =
        CellRect::spanning(squareAt(box.min), squareAt(box.max)).clipped(bounds_);
    return cells.empty() ? Shape{} : Shape{cells};
}

Shape SquareView::cellsUnderStroke(MapPoint from, MapPoint to, int size) const {
    return strokeShape(squareAt(from), squareAt(to), size);
}

Shape SquareView::cellsUnderRectangle(MapPoint from, MapPoint to) const {
    return {CellRect::spanning(squareAt(from), squareAt(to))};
}

Shape SquareView::cellsUnderFill(const Grid& grid, Cell seed) const {
    return fillShape(grid, seed);
}

} // namespace pathscope::detail
