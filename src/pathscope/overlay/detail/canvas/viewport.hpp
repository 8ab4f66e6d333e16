#pragma once

#include "pathscope/overlay/detail/canvas/map_view.hpp"
#include "pathscope/overlay/detail/widgets/geometry.hpp"

#include <memory>
#include <optional>

namespace pathscope::detail {

class NodeLayers;

/// Converts between the map and the screen, in one pane for one frame.
struct Viewport {
    std::shared_ptr<const MapView> map;
    /// The pane, on the screen.
    Box box;
    /// The screen position of the map's top left corner, which may be millions of pixels away.
    double left = 0;
    double top = 0;
    /// The pixels to a map unit.
    double cellSize = 1;
    /// With layers, only the nodes of one are drawn and can be picked.
    std::shared_ptr<const NodeLayers> layers = {};
    std::size_t layer = 0;

    Point toScreen(MapPoint point) const {
        return {toFloat(left + point.x * cellSize), toFloat(top + point.y * cellSize)};
    }
    Box toScreen(MapBox area) const { return {toScreen(area.min), toScreen(area.max)}; }
    MapPoint toMap(Point point) const {
        return {(point.x - left) / cellSize, (point.y - top) / cellSize};
    }

    Point centerOf(Cell cell) const { return toScreen(map->centerOf(cell)); }
    bool shows(Cell cell) const;
    std::optional<Cell> pick(Point point) const;
    /// The whole map, on the screen.
    Box mapBox() const { return toScreen(MapBox{{}, map->extent()}); }
    MapBox visibleArea() const { return {toMap(box.min), toMap(box.max)}; }
    Shape visibleCells() const;
    /// At most `limit` of a graph's edges.
    std::vector<Connection> visibleConnections(std::size_t limit) const;
};

} // namespace pathscope::detail
