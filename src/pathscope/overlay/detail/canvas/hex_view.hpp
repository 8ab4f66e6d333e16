#pragma once

#include "pathscope/grid/detail/worlds/hex_geometry.hpp"
#include "pathscope/overlay/detail/canvas/map_view.hpp"

namespace pathscope::detail {

/// A map of regular hexagons, whose neighbors lie one unit apart.
class HexView final : public MapView {
public:
    explicit HexView(const MapSource& source);

    MapPoint extent() const override { return extent_; }
    MapPoint toHost(MapPoint point) const override;
    MapPoint toMap(GraphPoint point) const override;
    void outlineOf(Cell cell, std::vector<MapPoint>& corners) const override;
    std::optional<Cell> pick(MapPoint point) const override;
    Shape cellsIn(MapBox box) const override;
    MapPoint centerOf(Cell cell) const override;
    double labelSide(Cell /*cell*/) const override { return 0.73; }
    Shape cellsUnderStroke(MapPoint from, MapPoint to, int size) const override;
    Shape cellsUnderRectangle(MapPoint from, MapPoint to) const override;
    Shape cellsUnderFill(const Grid& grid, Cell seed) const override;
    std::optional<Lattice> latticeAt(double cellSize) const override;

private:
    /// The hex under a point, which may be off the map.
    Cell hexAt(MapPoint point) const;

    CellRect bounds_;
    HexGeometry geometry_;
    HexLines lines_;
    Lattice lattice_;
    MapPoint extent_;
};

} // namespace pathscope::detail
