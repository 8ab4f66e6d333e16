#pragma once

#include "pathscope/grid/detail/navmesh/box_tree.hpp"
#include "pathscope/overlay/detail/canvas/map_view.hpp"
#include <algorithm>
#include <cstdint>

namespace pathscope::detail {

/// Whether a graph has a third dimension, so that there is a choice of which axis is up.
bool hasDepth(const Graph& graph);

/// A graph, seen from above along its up axis. One unit is about the length of a typical edge.
class GraphView final : public MapView {
public:
    explicit GraphView(const MapSource& source);

    MapPoint extent() const override { return extent_; }
    MapPoint toHost(MapPoint point) const override;
    void outlineOf(Cell cell, std::vector<MapPoint>& corners) const override;
    std::optional<Cell> pick(MapPoint point) const override;
    Shape cellsIn(MapBox box) const override;
    MapPoint toMap(GraphPoint point) const override;
    bool isGraph() const override { return true; }
    MapPoint centerOf(Cell cell) const override { return centers_[nodeOf(cell)]; }
    double labelSide(Cell cell) const override { return sides_[nodeOf(cell)]; }
    MapBox areaOf(Cell cell) const override { return areas_[nodeOf(cell)]; }
    Cell cellToward(Cell cell, Cell direction) const override;
    CellRect storageOf(MapBox /*box*/) const override { return storage_; }
    Shape cellsUnderStroke(MapPoint /*from*/, MapPoint /*to*/, int /*size*/) const override {
        return {};
    }
    Shape cellsUnderRectangle(MapPoint /*from*/, MapPoint /*to*/) const override { return {}; }
    Shape cellsUnderFill(const Grid& /*grid*/, Cell /*seed*/) const override { return {}; }
    std::optional<Lattice> latticeAt(double /*cellSize*/) const override { return std::nullopt; }
    std::vector<Connection> connectionsIn(MapBox box, std::size_t limit) const override;

private:
    static constexpr std::uint32_t kNoTwin = 0xFFFFFFFFU;

    /// A cell that only pads the last row stands for the last node.
    std::size_t nodeOf(Cell cell) const {
        return std::min(Graph::indexOf(cell), centers_.size() - 1);
    }
    /// The two coordinates that are not up, with the second pointing down the screen.
    MapPoint flatten(GraphPoint point) const;
    void chooseScale();
    void placeNodes();
    void pairEdges();

    Graph graph_;

    CellRect storage_;
    bool isFlipped_;
    /// The flattened point at the map's top left corner, and the graph's own length of one unit.
    MapPoint corner_;
    double unit_ = 1;
    MapPoint extent_;
    std::vector<MapPoint> centers_;
    std::vector<double> sides_;
    std::vector<MapBox> areas_;
    /// For each edge, the position of the one that leads back.
    std::vector<std::uint32_t> twins_;
    BoxTree nodes_;
    /// For each node, the box around the edges that leave it.
    BoxTree fans_;
};

} // namespace pathscope::detail
