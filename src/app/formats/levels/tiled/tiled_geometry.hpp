#pragma once

#include "app/formats/levels/tiled/tiled_shapes.hpp"
#include "pathscope/grid/movement.hpp"

namespace pathscope::app {

/// Where a map's tiles lie: in its pixels, in the plane of its objects, and in pathscope's grid.
/// A tile goes by Tiled's own column and row.
class TiledGeometry {
public:
    /// `tiles` is the rectangle that the map covers.
    static Result<TiledGeometry> of(const ParsedJson& map, CellRect tiles);

    CellRect tiles() const { return tiles_; }
    HexLayout hex() const { return hex_; }
    bool isOrthogonal() const { return orientation_ == Orientation::Orthogonal; }
    bool isIsometric() const { return orientation_ == Orientation::Isometric; }
    /// The diamonds of a staggered map are the squares of a grid that is turned by 45 degrees.
    bool isTurned() const { return orientation_ == Orientation::Staggered; }
    FlatPoint tileSize() const { return tileSize_; }

    /// The grid's cells, as the user numbers them.
    CellRect grid() const { return grid_; }
    /// A tile's cell, counted from the grid's corner.
    Cell cellOf(Cell tile) const { return turned(tile) - grid_.min; }

    FlatPoint pixelAtCenterOf(Cell tile) const;
    Placement cellsToPixels() const;
    Placement objectsToPixels() const;
    /// The center of a tile, in the plane of the objects.
    FlatPoint centerOf(Cell tile) const { return pixelsToObjects_(pixelAtCenterOf(tile)); }
    /// The map's tiles whose centers may lie within the bounds of these points of that plane.
    CellRect tilesNear(std::span<const FlatPoint> points) const;
    /// The tile at a point of that plane, if it is on the map.
    std::optional<Cell> tileAt(FlatPoint point) const;
    /// How many tiles a layer's offset in pixels moves it. Elsewhere than on square tiles, an
    /// offset stands for height, and moves nothing.
    Cell shiftFor(FlatPoint offset) const;

private:
    enum class Orientation : std::uint8_t { Orthogonal, Oblique, Isometric, Staggered, Hexagonal };

    Result<void> readStagger(const ParsedJson& map);
    bool isShifted(Cell tile) const;
    Cell turned(Cell tile) const;

    Orientation orientation_ = Orientation::Orthogonal;
    HexLayout hex_ = HexLayout::None;
    CellRect tiles_;
    CellRect grid_;
    FlatPoint tileSize_;
    /// From a tile's column and row to its center, before any shift of its line.
    Placement tilesToPixels_;
    Placement pixelsToObjects_;
    /// How far the shifted lines lie along themselves, in pixels.
    FlatPoint stagger_;
    bool shiftsColumns_ = false;
    bool shiftsEven_ = false;
};

} // namespace pathscope::app
