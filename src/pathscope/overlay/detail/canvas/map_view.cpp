#include "pathscope/overlay/detail/canvas/map_view.hpp"
#include "pathscope/overlay/detail/canvas/cell_renderer.hpp"
#include "pathscope/overlay/detail/canvas/graph_view.hpp"
#include "pathscope/overlay/detail/canvas/hex_view.hpp"
#include "pathscope/overlay/detail/canvas/square_view.hpp"
#include "pathscope/search/detail/options/option_table.hpp"

namespace pathscope::detail {

std::vector<MapPoint> MapView::lineThrough(std::span<const Cell> path) const {
    std::vector<MapPoint> points;
    points.reserve(path.size());
    for (const Cell cell : path) points.push_back(centerOf(cell));
    return points;
}

CellRect MapView::storageOf(MapBox box) const { return boundsOf(cellsIn(box)); }

std::shared_ptr<const MapView> makeMapView(const MapSource& source) {
    const World world = worldOn(source.grid.data(), source.options);
    if (world.hasSquares()) return std::make_shared<SquareView>(source);
    if (world.hasHexes()) return std::make_shared<HexView>(source);
    return std::make_shared<GraphView>(source);
}

std::shared_ptr<const MapView> MapViewCache::viewOf(const MapSource& source) {
    const World world(source.grid.data(), source.coordinates.origin, source.coordinates.offset,
                      source.options.movement.hex);
    for (const Entry& entry : entries_)
        if (entry.world.hasLayoutOf(world) && entry.origin == source.options.origin)
            return entry.view;
    if (entries_.size() == kMaxPanes) entries_.erase(entries_.begin());
    entries_.push_back({world, source.options.origin, makeMapView(source)});
    return entries_.back().view;
}

CellRect boundsOf(const Shape& cells) {
    CellRect bounds;
    for (const CellRect area : cells) bounds = bounds.joined(area);
    return bounds;
}

} // namespace pathscope::detail
