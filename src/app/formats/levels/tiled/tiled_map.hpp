#pragma once

#include "app/formats/levels/load_options.hpp"
#include "app/formats/levels/tiled/tile_data.hpp"
#include "app/formats/levels/tiled/tiled_geometry.hpp"
#include "app/formats/levels/tiled/tiled_tilesets.hpp"

#include <deque>

namespace pathscope::app {

enum class TiledLayerKind : std::uint8_t { Tiles, Objects, Image };

/// A layer, with all that it takes from the groups that it is in.
struct TiledLayer {
    /// The name includes the groups: "group/name".
    std::string name;
    TiledLayerKind kind = TiledLayerKind::Tiles;
    const ParsedJson* json = nullptr;
    std::string className;
    Passage passage;
    /// Whether its own name, its class or the name of a group says that it holds walls.
    bool isNamedForWalls = false;
    FlatPoint offset;
    /// 0 if it is hidden.
    double opacity = 1;
    std::vector<TiledChunk> chunks;
    /// Each is filled in from its template.
    std::vector<const ParsedJson*> objects;
};

/// A Tiled map. It points into the parsed file, so it must not outlive that.
struct TiledMap {
    FilePath folder;
    TiledGeometry geometry;
    ClassDefaults classes;
    /// The lowest layer comes first.
    std::vector<TiledLayer> layers;
    /// In the order of their first ids.
    std::vector<TiledTileset> tilesets;
    std::deque<ParsedJson> filledObjects;
    /// Sentences on the files that could not be read.
    std::vector<std::string> gaps;

    /// The tileset that holds a tile. The id may have flips.
    const TiledTileset& tilesetOf(std::uint32_t id) const;
    const TiledTile& tile(std::uint32_t id) const { return tilesetOf(id).tile(id & kTileIdBits); }
    /// Carries the square from 0,0 to 1,1 to the pixels that a tile's picture covers.
    Placement placeOfTile(Cell at, std::uint32_t id) const;
    /// The same for an object that shows a tile.
    Placement placeOfTileObject(const ParsedJson& object) const;
};

/// The id of the tile that an object shows, with its flips, or 0.
std::uint32_t tileOfObject(const ParsedJson& object);
/// Reads the layers and the files that the map refers to, and lists both in `reading`.
Result<TiledMap> readTiledMap(const ParsedJson& json, const FilePath& folder,
                              const LoadOptions& options, Reading& reading);

} // namespace pathscope::app
