#include "app/formats/levels/tiled_model.hpp"
#include "pathscope/base/detail/background.hpp"

#include <set>
#include <unordered_map>

namespace pathscope::app {

namespace {

/// The four highest bits of a tile id flip and rotate it.
constexpr std::uint32_t kTileIdBits = 0x0FFFFFFF;
/// The limit is four layers of the largest map. Compression would otherwise let a small file take
/// minutes.
constexpr std::int64_t kMaxDecodedTiles = std::int64_t{4} * kMaxGridSide * kMaxGridSide;
constexpr std::size_t kMaxTilesets = 1000;

/// Tiled counts odd and even in its own coordinates, which the grid keeps. Its defaults are y and
/// odd.
Result<HexLayout> layoutOf(const TiledMap& map) {
    if (map.orientation == "orthogonal" || map.orientation == "isometric") return HexLayout::None;
    if (map.orientation != "hexagonal")
        return Error{concat("the map's orientation is ", inQuotes(map.orientation),
                            "; only orthogonal, isometric and hexagonal maps can be read")};
    const std::string axis = lowercase(map.staggerAxis);
    const std::string index = lowercase(map.staggerIndex);
    if (!axis.empty() && axis != "x" && axis != "y")
        return Error{concat("the map's staggeraxis, ", inQuotes(axis), ", is not x or y")};
    if (!index.empty() && index != "odd" && index != "even")
        return Error{concat("the map's staggerindex, ", inQuotes(index), ", is not odd or even")};
    if (axis == "x") return index == "even" ? HexLayout::EvenQ : HexLayout::OddQ;
    return index == "even" ? HexLayout::EvenR : HexLayout::OddR;
}

/// The bounds of all layers together, so that coordinates do not depend on the layer chosen.
Result<CellRect> boundsOf(const TiledMap& map) {
    constexpr std::int64_t kMaxCoordinate = 500'000'000;
    CellRect bounds;
    for (const TiledLayer& layer : map.layers) {
        for (const TiledChunk& chunk : layer.chunks) {
            if (auto size = checkGridSize(chunk.width, chunk.height); !size) return size.error();
            if (std::min(chunk.x, chunk.y) < -kMaxCoordinate ||
                std::max(chunk.x, chunk.y) > kMaxCoordinate)
                return Error{concat("a chunk is past the limit of ", formatCount(kMaxCoordinate),
                                    " cells from the origin")};
            const Cell corner{static_cast<int>(chunk.x), static_cast<int>(chunk.y)};
            bounds = bounds.joined({corner, corner + Cell{static_cast<int>(chunk.width),
                                                          static_cast<int>(chunk.height)}});
        }
    }
    if (auto size = checkGridSize(bounds.width(), bounds.height()); !size) return size.error();
    return bounds;
}

Result<void> checkTileCount(std::span<const TiledLayer> layers) {
    std::int64_t tiles = 0;
    for (const TiledLayer& layer : layers)
        for (const TiledChunk& chunk : layer.chunks) tiles += chunk.width * chunk.height;
    if (tiles > kMaxDecodedTiles)
        return Error{concat("the layers are past the limit of ", formatCount(kMaxDecodedTiles),
                            " tiles; name one with --layer")};
    return {};
}

/// Calls `visit` with the index in the grid and the id of each tile that is not empty.
template <class Visit>
Result<void> forEachTile(const TiledLayer& layer, CellRect bounds, const Visit& visit) {
    for (const TiledChunk& chunk : layer.chunks) {
        const std::int64_t declared = chunk.width * chunk.height;
        std::int64_t count = 0;
        Result<void> decoded =
            chunk.decode(static_cast<std::size_t>(declared), [&](std::uint32_t id) {
                if (count < declared && (id & kTileIdBits) != 0)
                    visit(static_cast<std::size_t>((chunk.y - bounds.min.y + count / chunk.width) *
                                                       bounds.width() +
                                                   chunk.x - bounds.min.x + count % chunk.width),
                          id & kTileIdBits);
                if (++count % 65536 == 0) allowPause();
            });
        if (decoded && count != declared)
            decoded = Error{concat("there are ", count, " tiles where ", chunk.width, 'x',
                                   chunk.height, " are declared")};
        if (!decoded)
            return Error{concat("layer ", inQuotes(layer.name), ": ", decoded.error().message)};
    }
    return {};
}

Result<TiledTileset> loadTileset(const FilePath& path) {
    const auto text = readReferencedFile(path);
    if (!text) return text.error();
    if (trim(*text).starts_with('<')) return readTsx(*text);
    const auto json = parseJson(*text);
    if (!json) return json.error();
    return tilesetFromJson(*json);
}

/// Adds the map's tilesets and pictures to `files`, whether or not the walls depend on them.
void listReferredFiles(const TiledMap& map, const FilePath& folder, std::vector<FilePath>& files) {
    const auto addAll = [&files](const FilePath& base, const std::vector<std::string>& names) {
        for (const std::string& name : names)
            if (!name.empty()) files.push_back(referredFile(base, name));
    };
    addAll(folder, map.images);
    std::set<std::string_view> seen;
    for (const TiledTileset& tileset : map.tilesets) {
        addAll(folder, tileset.images);
        if (!tileset.hasOwnFile() || !seen.insert(tileset.source).second) continue;
        const FilePath path = referredFile(folder, tileset.source);
        files.push_back(path);
        if (map.tilesets.size() > kMaxTilesets) continue;
        if (const auto external = loadTileset(path)) addAll(path.parent_path(), external->images);
    }
}

/// The terrain that a tile's collides, walkable or cost property gives, if it has one.
Result<std::optional<Terrain>> terrainOfTile(const TileProperties& properties) {
    const auto is = [&](const char* name, bool wanted) {
        const auto found = properties.find(name);
        return found != properties.end() &&
               (lowercase(found->second) == "true" || found->second == "1") == wanted;
    };
    if (is("collides", true) || is("walkable", false)) return std::optional(Terrain::wall());
    if (const auto cost = properties.find("cost"); cost != properties.end()) {
        const auto terrain = Terrain::withCost(parseNumber(cost->second).value_or(-1));
        if (!terrain)
            return Error{concat("a tile's cost, ", inQuotes(cost->second),
                                ", is not between 0.001 and 10000")};
        return terrain;
    }
    return is("walkable", true) || is("collides", false) ? std::optional(Terrain{}) : std::nullopt;
}

using TileTerrain = std::unordered_map<std::uint32_t, Terrain>;

Result<TileTerrain> readTileTerrain(std::vector<TiledTileset>& tilesets, const FilePath& folder) {
    if (tilesets.size() > kMaxTilesets)
        return Error{concat("the map is past the limit of ", kMaxTilesets, " tilesets")};
    TileTerrain terrainById;
    for (TiledTileset& tileset : tilesets) {
        if (tileset.hasOwnFile()) {
            auto external = loadTileset(referredFile(folder, tileset.source));
            if (!external)
                return Error{concat("the tileset ", inQuotes(tileset.source), ": ",
                                    external.error().message,
                                    "; --layer NAME reads the map without it")};
            tileset.tiles = std::move(external->tiles);
        }
        for (const auto& [id, properties] : tileset.tiles) {
            const auto terrain = terrainOfTile(properties);
            if (!terrain) return terrain.error();
            if (*terrain)
                terrainById[static_cast<std::uint32_t>(tileset.firstId) +
                            static_cast<std::uint32_t>(id)] = **terrain;
        }
        tileset.tiles.clear();
    }
    return terrainById;
}

struct PropertyUse {
    bool any = false;
    bool walls = false;
};

/// A wall on any layer is a wall. Otherwise the topmost cost counts.
Result<PropertyUse> applyProperties(const TiledMap& map, const TileTerrain& terrainById,
                                    CellRect bounds, std::vector<Terrain>& cells) {
    PropertyUse use;
    if (terrainById.empty()) return use;
    if (auto count = checkTileCount(map.layers); !count) return count.error();
    for (const TiledLayer& layer : map.layers) {
        const auto read = forEachTile(layer, bounds, [&](std::size_t index, std::uint32_t id) {
            const auto found = terrainById.find(id);
            if (found == terrainById.end()) return;
            use = {true, use.walls || found->second.isWall()};
            if (!cells[index].isWall()) cells[index] = found->second;
        });
        if (!read) return read.error();
    }
    return use;
}

} // namespace

Result<PlacedGrid> gridOfTiledMap(TiledMap map, const FilePath& folder, const LoadOptions& options,
                                  Reading& reading) {
    reading.format = FileFormat::Tiled;
    const auto hex = layoutOf(map);
    if (!hex) return hex.error();
    reading.hex = *hex;
    if (map.layers.empty()) return Error{"the map has no tile layer"};
    const auto bounds = boundsOf(map);
    if (!bounds) return bounds.error();
    for (const TiledLayer& layer : map.layers) reading.layers.push_back(layer.name);

    listReferredFiles(map, folder, reading.files);
    const bool hasCollisionLayer = findCollisionLayer(reading.layers).has_value();
    const auto terrainById =
        options.layer.empty() ? readTileTerrain(map.tilesets, folder) : TileTerrain{};
    if (!terrainById) return terrainById.error();
    std::vector<Terrain> cells(cellCount(bounds->width(), bounds->height()));
    const auto use = applyProperties(map, *terrainById, *bounds, cells);
    if (!use) return use.error();
    reading.summary =
        concat(*hex == HexLayout::None ? "A Tiled map" : "A Tiled map of hexes",
               use->any ? ", read by its tiles' collides, walkable and cost properties." : ".");

    if (!use->any || (!use->walls && hasCollisionLayer)) {
        const auto chosen = chooseLayer(options, reading);
        if (!chosen) return chosen.error();
        const TiledLayer& layer = map.layers[*chosen];
        if (auto count = checkTileCount({&layer, 1}); !count) return count.error();
        if (auto read = forEachTile(
                layer, *bounds,
                [&](std::size_t index, std::uint32_t /*id*/) { cells[index] = Terrain::wall(); });
            !read)
            return read.error();
        reading.layer = layer.name;
        reading.summary += concat(" Every tile of the layer ", inQuotes(layer.name), " is a wall.");
    }
    return PlacedGrid{*Grid::fromTerrain(bounds->width(), bounds->height(), std::move(cells)),
                      bounds->min, *hex};
}

} // namespace pathscope::app
