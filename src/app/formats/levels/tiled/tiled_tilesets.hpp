#pragma once

#include "app/formats/levels/tiled/tiled_properties.hpp"
#include "app/formats/levels/tiled/tiled_shapes.hpp"
#include "app/formats/pictures/art_canvas.hpp"

namespace pathscope::app {

/// What a tileset says of one tile.
struct TiledTile {
    std::string className;
    Passage passage;
    /// Whether it has any collision shape, be it only a line.
    bool hasShape = false;
    /// The shapes that have an inside, in the tile's pixels.
    std::vector<TiledShape> shapes;
    /// In a collection of images, each tile has its own.
    Sprite sprite;
    FlatPoint size;
};

struct TiledTileset {
    std::uint32_t firstId = 1;
    std::string name;
    /// The tileset's own file, or empty.
    FilePath file;
    Sprite sheet;
    Cell tileSize;
    int margin = 0;
    int spacing = 0;
    int columns = 0;
    FlatPoint tileOffset;
    /// Whether a layer draws these tiles at the size of the map's cells, and not at their own.
    bool fitsGrid = false;
    /// Whether a tile that is fitted keeps its proportions.
    bool keepsAspect = false;
    /// The point of a tile object that its position refers to, as shares of its size.
    std::optional<FlatPoint> anchor;
    /// By their ids within the tileset. Most tiles have no entry.
    std::map<std::uint32_t, TiledTile> tiles;

    const TiledTile& tile(std::uint32_t id) const;
    FlatPoint sizeOf(std::uint32_t id) const;
    Sprite spriteOf(std::uint32_t id, ArtCanvas& canvas) const;
};

/// Reads an entry of a map's "tilesets", and the file that it may name. Adds the files to `files`.
Result<TiledTileset> readTileset(const ParsedJson& entry, const FilePath& folder,
                                 const ClassDefaults& classes, std::vector<FilePath>& files);

} // namespace pathscope::app
