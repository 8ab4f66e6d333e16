#include "app/formats/levels/tiled/tiled_geometry.hpp"

#include <cmath>

namespace pathscope::app {

Result<TiledGeometry> TiledGeometry::of(const ParsedJson& map, CellRect tiles) {
    constexpr std::array<std::string_view, 5> kNames = {"orthogonal", "oblique", "isometric",
                                                        "staggered", "hexagonal"};
    const std::string name =
        map.contains("orientation") ? textIn(map, "orientation") : "orthogonal";
    const auto index = std::ranges::find(kNames, name) - kNames.begin();
    if (index == std::ssize(kNames))
        return Error{concat("the map's orientation, ", inQuotes(name), ", is not one of ",
                            join(kNames, ", "))};
    TiledGeometry geometry;
    geometry.orientation_ = static_cast<Orientation>(index);
    geometry.tiles_ = geometry.grid_ = tiles;
    const double width = std::clamp(numberIn(map, "tilewidth", 16), 1.0, 1e5);
    const double height = std::clamp(numberIn(map, "tileheight", 16), 1.0, 1e5);
    geometry.tileSize_ = {width, height};
    Placement& steps = geometry.tilesToPixels_;
    steps = {{width / 2, height / 2}, {width, 0}, {0, height}};
    if (geometry.orientation_ == Orientation::Oblique) {
        const Placement skew{
            {}, {1, numberIn(map, "skewy") / width}, {numberIn(map, "skewx") / height, 1}};
        if (!skew.isFlat()) {
            steps = skew.after(steps);
            geometry.pixelsToObjects_ = skew.inverse();
        }
    } else if (geometry.isIsometric()) {
        // Objects count a tile's height along both of the map's axes.
        steps = {{0, height / 2}, {width / 2, height / 2}, {-width / 2, height / 2}};
        geometry.pixelsToObjects_ =
            Placement{{height / 2, height / 2}, {height, 0}, {0, height}}.after(steps.inverse());
    } else if (!geometry.isOrthogonal()) {
        if (auto read = geometry.readStagger(map); !read) return read.error();
    }
    if (auto size = checkGridSize(geometry.grid_.width(), geometry.grid_.height()); !size)
        return size.error();
    return geometry;
}

/// Tiled counts odd and even in its own coordinates, which the grid keeps. Its defaults are y and
/// odd.
Result<void> TiledGeometry::readStagger(const ParsedJson& map) {
    const std::string axis = lowercase(textIn(map, "staggeraxis"));
    const std::string index = lowercase(textIn(map, "staggerindex"));
    if (!axis.empty() && axis != "x" && axis != "y")
        return Error{concat("the map's staggeraxis, ", inQuotes(axis), ", is not x or y")};
    if (!index.empty() && index != "odd" && index != "even")
        return Error{concat("the map's staggerindex, ", inQuotes(index), ", is not odd or even")};
    shiftsColumns_ = axis == "x";
    shiftsEven_ = index == "even";
    const double side = isTurned() ? 0 : std::max(0.0, numberIn(map, "hexsidelength"));
    // Tiled draws the slanted parts of a tile in whole pixels, so a tile may lose a pixel.
    const auto drawn = [](double size, double straight) {
        return std::max(1.0, straight + 2 * std::trunc((size - straight) / 2));
    };
    tileSize_ = {drawn(tileSize_.x, shiftsColumns_ ? side : 0),
                 drawn(tileSize_.y, shiftsColumns_ ? 0 : side)};
    tilesToPixels_ = {tileSize_ * 0.5, {tileSize_.x, 0}, {0, tileSize_.y}};
    if (shiftsColumns_) {
        tilesToPixels_.xStep.x = (tileSize_.x + side) / 2;
        stagger_ = {0, tileSize_.y / 2};
    } else {
        tilesToPixels_.yStep.y = (tileSize_.y + side) / 2;
        stagger_ = {tileSize_.x / 2, 0};
    }
    if (!isTurned()) {
        constexpr std::array kLayouts = {HexLayout::OddR, HexLayout::EvenR, HexLayout::OddQ,
                                         HexLayout::EvenQ};
        hex_ = kLayouts[(shiftsColumns_ ? 2U : 0U) + (shiftsEven_ ? 1U : 0U)];
        return {};
    }
    grid_ = {};
    const Cell last = tiles_.end - Cell{1, 1};
    for (const Cell corner :
         {tiles_.min, last, Cell{last.x, tiles_.min.y}, Cell{tiles_.min.x, last.y}})
        CellRect{corner - Cell{1, 1}, corner + Cell{2, 2}}.clipped(tiles_).forEach(
            [&](Cell tile) { grid_ = grid_.joined(CellRect::around(turned(tile))); });
    return {};
}

bool TiledGeometry::isShifted(Cell tile) const {
    return (((shiftsColumns_ ? tile.x : tile.y) & 1) == 0) == shiftsEven_;
}

Cell TiledGeometry::turned(Cell tile) const {
    if (!isTurned()) return tile;
    // In half tiles, from the center of tile 0,0.
    const int shift = (isShifted(tile) ? 1 : 0) - (shiftsEven_ ? 1 : 0);
    const Cell halves =
        shiftsColumns_ ? Cell{tile.x, 2 * tile.y + shift} : Cell{2 * tile.x + shift, tile.y};
    return {(halves.y + halves.x) / 2, (halves.y - halves.x) / 2};
}

FlatPoint TiledGeometry::pixelAtCenterOf(Cell tile) const {
    return tilesToPixels_({1.0 * tile.x, 1.0 * tile.y}) + stagger_ * (isShifted(tile) ? 1 : 0);
}

Placement TiledGeometry::cellsToPixels() const {
    // The window lays hexes on a lattice that runs halfway between the shifted lines and the
    // others.
    const Placement centers = isTurned() ? Placement{pixelAtCenterOf({0, 0}),
                                                     tileSize_ * 0.5,
                                                     {-tileSize_.x / 2, tileSize_.y / 2}}
                                         : Placement::shift(stagger_ * 0.5).after(tilesToPixels_);
    return centers.after(Placement::shift({grid_.min.x - 0.5, grid_.min.y - 0.5}));
}

Placement TiledGeometry::objectsToPixels() const { return pixelsToObjects_.inverse(); }

CellRect TiledGeometry::tilesNear(std::span<const FlatPoint> points) const {
    const Placement toTiles = tilesToPixels_.inverse().after(objectsToPixels());
    CellRect around;
    for (const FlatPoint point : points) {
        const Cell tile = cellUnder(toTiles(point));
        around = around.joined({tile - Cell{1, 1}, tile + Cell{2, 2}});
    }
    return around.clipped(tiles_);
}

std::optional<Cell> TiledGeometry::tileAt(FlatPoint point) const {
    const auto distanceTo = [&](Cell tile) {
        const FlatPoint gap = centerOf(tile) - point - FlatPoint{1e-6, 2e-6};
        return isIsometric() ? gap.length() / tileSize_.y
                             : FlatPoint{gap.x / tileSize_.x, gap.y / tileSize_.y}.length();
    };
    std::optional<Cell> nearest;
    tilesNear({&point, 1}).forEach([&](Cell tile) {
        if (distanceTo(tile) < (nearest ? distanceTo(*nearest) : 0.75)) nearest = tile;
    });
    return nearest;
}

Cell TiledGeometry::shiftFor(FlatPoint offset) const {
    if (!isOrthogonal()) return {};
    const Cell back = cellUnder({0.5 - offset.x / tileSize_.x, 0.5 - offset.y / tileSize_.y});
    return Cell{} - back;
}

} // namespace pathscope::app
