#pragma once

#include "pathscope/overlay/detail/canvas/map_view.hpp"

namespace pathscope::detail {

/// A grid of squares: cell x,y reaches from (x, y) to (x + 1, y + 1).
class SquareView final : public MapView {
public:
    explicit SquareView(const MapSource& source);

    MapPoint extent() const override;
    MapPoint toHost(MapPoint point) const override;

    MapPoint centerOf(Cell cell) const override { return {cell.x + 0.5, cell.y + 0.5}; }
    void outlineOf(Cell cell, std::vector<MapPoint>& corners) const override;
    double labelSide(Cell /*cell*/) const override { return 1; }
    std::optional<MapBox> boxOf(CellRect cells) const override;
    std::vector<MapPoint> lineThrough(std::span<const Cell> path) const override;

    std::optional<Cell> pick(MapPoint point) const override;
    Shape cellsIn(MapBox box) const override;
    Shape cellsUnderStroke(MapPoint from, MapPoint to, int size) const override;
    Shape cellsUnderRectangle(MapPoint from, MapPoint to) const override;
    Shape cellsUnderFill(const Grid& grid, Cell seed) const override;

    std::optional<Lattice> latticeAt(double /*cellSize*/) const override { return Lattice{}; }

private:
    CellRect bounds_;
    Coordinates coordinates_;
};

} // namespace pathscope::detail
