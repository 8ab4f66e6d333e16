#include "pathscope/overlay/detail/canvas/map_view.hpp"

namespace pathscope::detail {

std::vector<MapPoint> MapView::lineThrough(std::span<const Cell> path) const {
    std::vector<MapPoint> points;
    points.reserve(path.size());
    for (const Cell cell : path) points.push_back(centerOf(cell));
    return points;
}

CellRect MapView::storageOf(MapBox box) const { return boundsOf(cellsIn(box)); }

CellRect boundsOf(const Shape& cells) {
    CellRect bounds;
    for (const CellRect area : cells) bounds = bounds.joined(area);
    return bounds;
}

} // namespace pathscope::detail
