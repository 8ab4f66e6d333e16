#pragma once

// A Tiled map, the same whether it came from TMX or from JSON.

#include "app/formats/json_input.hpp"
#include "app/formats/levels/load_options.hpp"

#include <functional>
#include <map>

namespace pathscope::app {

/// A sink receives a chunk's tile ids, row by row.
using TileSink = std::function<void(std::uint32_t)>;

/// A finite layer is one chunk. Tiles are decoded only when a layer is used.
struct TiledChunk {
    std::int64_t x = 0;
    std::int64_t y = 0;
    std::int64_t width = 0;
    std::int64_t height = 0;
    /// Sends the tiles to the sink. The first argument is how many tiles the chunk declares.
    std::function<Result<void>(std::size_t, const TileSink&)> decode;
};

struct TiledLayer {
    /// The name includes the layer's groups: "group/name".
    std::string name;
    std::vector<TiledChunk> chunks;
};

using TileProperties = std::map<std::string, std::string>;

struct TiledTileset {
    std::int64_t firstId = 1;
    /// The file of an external tileset, relative to the map.
    std::string source;
    /// Each tile's properties, by its id within the tileset. Property names are in lower case.
    std::map<std::int64_t, TileProperties> tiles;
    /// The pictures of its tiles, relative to the file that holds the tileset.
    std::vector<std::string> images = {};

    /// A source that begins with ":/" is built into Tiled, and has no properties.
    bool hasOwnFile() const { return !source.empty() && !source.starts_with(":/"); }
};

/// A map's chunks point into the parsed file, so the map must not outlive it.
struct TiledMap {
    std::string orientation;
    std::vector<TiledLayer> layers;
    std::vector<TiledTileset> tilesets;
    /// The pictures of its image layers.
    std::vector<std::string> images = {};
    /// On a hexagonal map, "y" shifts rows and "x" shifts columns.
    std::string staggerAxis = {};
    /// Whether the "odd" or the "even" ones are shifted.
    std::string staggerIndex = {};
};

/// Decodes CSV, or base64 with any compression.
Result<void> decodeTiles(std::string_view text, std::string_view encoding,
                         std::string_view compression, std::size_t declared, const TileSink& sink);

Result<TiledTileset> readTsx(std::string_view text);
TiledTileset tilesetFromJson(const ParsedJson& json);

/// Works out the walls and terrain. Paths of external tilesets are relative to `folder`.
Result<PlacedGrid> gridOfTiledMap(TiledMap map, const FilePath& folder, const LoadOptions& options,
                                  Reading& reading);
Result<PlacedGrid> readTmx(std::string_view text, const FilePath& folder,
                           const LoadOptions& options, Reading& reading);
Result<PlacedGrid> readTiledJson(const ParsedJson& json, const FilePath& folder,
                                 const LoadOptions& options, Reading& reading);

} // namespace pathscope::app
