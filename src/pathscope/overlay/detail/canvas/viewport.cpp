#include "pathscope/overlay/detail/canvas/viewport.hpp"

#include "pathscope/overlay/detail/canvas/node_layers.hpp"

#include <cstdint>

namespace pathscope::detail {

bool Viewport::shows(Cell cell) const { return !layers || layers->layerAt(cell) == layer; }

std::optional<Cell> Viewport::pick(Point point) const {
    const std::optional<Cell> picked = map->pick(toMap(point));
    if (!picked || shows(*picked)) return picked;
    const MapPoint center = map->centerOf(*picked);
    for (const CellRect node : map->cellsIn(map->areaOf(*picked)))
        if (shows(node.min) && (map->centerOf(node.min) - center).length() == 0) return node.min;
    return std::nullopt;
}

Shape Viewport::visibleCells() const {
    Shape cells = map->cellsIn(visibleArea());
    if (layers) std::erase_if(cells, [&](CellRect node) { return !shows(node.min); });
    return cells;
}

std::vector<Connection> Viewport::visibleConnections(std::size_t limit) const {
    std::vector<Connection> edges = map->connectionsIn(visibleArea(), layers ? SIZE_MAX : limit);
    std::erase_if(edges,
                  [&](const Connection& edge) { return !shows(edge.from) || !shows(edge.to); });
    if (edges.size() > limit) edges.resize(limit);
    return edges;
}

} // namespace pathscope::detail
