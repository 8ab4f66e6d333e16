#include "app/formats/levels/tiled/tiled_types.hpp"

#include "app/formats/levels/level_names.hpp"

#include "pathscope/base/detail/flag_advice.hpp"
#include <unordered_map>

namespace pathscope::app {

namespace {

/// The limit is four layers of the largest map. Compression would otherwise let a small file take
/// minutes.
constexpr std::int64_t kMaxDecodedTiles = std::int64_t{4} * kMaxGridSide * kMaxGridSide;
/// How often a cell may be held against a side of a shape.
constexpr std::int64_t kMaxShapeTests = 1'000'000'000;

std::int64_t tileCountOf(const TiledLayer& layer) {
    std::int64_t tiles = 0;
    for (const TiledChunk& chunk : layer.chunks)
        tiles += std::int64_t{chunk.area.width()} * chunk.area.height();
    return tiles;
}

/// Lays a map's tiles and objects on the grid, from the lowest layer up.
class TypeFinder {
public:
    TypeFinder(const TiledMap& map, std::span<const std::string> wallLayers, bool listsEachTile)
        : map_(map), wallLayers_(wallLayers), listsEachTile_(listsEachTile),
          builder_(map.geometry.grid().width(), map.geometry.grid().height()) {}

    bool hasOverflowed() const { return builder_.hasOverflowed(); }

    Result<TiledTypes> find() {
        std::int64_t tiles = 0;
        for (const TiledLayer& layer : map_.layers) tiles += tileCountOf(layer);
        const bool readsAll = tiles <= kMaxDecodedTiles;
        tiles = 0;
        for (const TiledLayer& layer : map_.layers)
            tiles += wallLayers_.empty() || isChosen(layer) ? tileCountOf(layer) : 0;
        if (tiles > kMaxDecodedTiles)
            return Error{concat("the layers are past the limit of ", formatCount(kMaxDecodedTiles),
                                " tiles", flagAdvice("; name one with --layer"))};
        for (const TiledLayer& layer : map_.layers) {
            if (layer.kind == TiledLayerKind::Image || (!readsAll && !isChosen(layer))) continue;
            layLayer(layer);
            if (error_) return Error{concat("layer ", inQuotes(layer.name), ": ", error_->message)};
            if (hasOverflowed())
                return Error{"the map is past the limit of 65,000 different stacks of tile types"};
        }
        if (map_.geometry.isTurned()) wallOffCorners();
        const CellRect grid = map_.geometry.grid();
        return TiledTypes{std::move(builder_).finish(grid.width(), grid.height()), shapelessWalls_,
                          used_};
    }

private:
    bool isChosen(const TiledLayer& layer) const {
        return std::ranges::count(wallLayers_, layer.name) > 0;
    }
    bool takesFilesWalls() const { return wallLayers_.empty(); }

    std::optional<Terrain> costIn(const Passage& passage) {
        if (passage.cost.empty()) return passage.isOpen ? std::optional(Terrain{}) : std::nullopt;
        const auto terrain = Terrain::withCost(parseNumber(passage.cost).value_or(-1));
        if (!terrain && takesFilesWalls())
            error_ = Error{
                concat("a cost, ", inQuotes(passage.cost), ", is not between 0.001 and 10000")};
        return terrain;
    }

    TypeIndex typeOfLayer(const TiledLayer& layer) {
        TileType type{layer.name, TileKind::Layer, costIn(layer.passage)};
        const auto parts = split(layer.name, "/");
        if (parts.size() > 1) type.aliases.assign(parts.begin(), parts.end());
        if (!layer.className.empty()) type.aliases.push_back(layer.className);
        type.isBridge = layer.passage.isOpen;
        type.isFirmWall =
            takesFilesWalls() ? layer.isNamedForWalls && !type.usual : isChosen(layer);
        if (type.isFirmWall || (takesFilesWalls() && !layer.passage.wallProperty.empty()))
            type.usual = Terrain::wall();
        type.countsAsOther = layer.kind == TiledLayerKind::Tiles || type.usual;
        return builder_.add(std::move(type));
    }

    /// The type of all that have these properties, or kNoType if they say nothing.
    TypeIndex typeOfPassage(const Passage& passage, bool hasShape) {
        TileType type{passage.wallProperty, TileKind::Property, Terrain::wall()};
        if (type.name.empty() && hasShape) type.name = "collision shape";
        if (!type.name.empty() && takesFilesWalls()) return builder_.add(std::move(type));
        type.usual = costIn(passage);
        type.isBridge = passage.isOpen && takesFilesWalls();
        if (!type.usual) return kNoType;
        type.name = passage.cost.empty() ? "walkable"
                                         : concat(passage.isOpen ? "walkable, " : "", "cost ",
                                                  formatTerrain(*type.usual));
        return builder_.add(std::move(type));
    }

    TypeIndex typeOfClass(const std::string& name, bool isTile) {
        if (name.empty()) return kNoType;
        TileType type{name, TileKind::Class};
        if (takesFilesWalls() && isNamedForWalls(name)) type.usual = Terrain::wall();
        type.countsAsOther = isTile || type.usual;
        return builder_.add(std::move(type));
    }

    TypeIndex typeOfTile(std::uint32_t id) {
        if (!listsEachTile_) return kNoType;
        const TiledTileset& tileset = map_.tilesetOf(id);
        return builder_.add({std::to_string(id),
                             TileKind::Tile,
                             {},
                             {concat(tileset.name, ':', id - tileset.firstId)}});
    }

    static TypesOfTile packed(TypesOfTile types) {
        std::fill(std::remove(types.begin(), types.end(), kNoType), types.end(), kNoType);
        return types;
    }

    bool isWall(TypesOfTile types) {
        return std::ranges::any_of(types, [&](TypeIndex type) {
            return type != kNoType && builder_.type(type).usual == Terrain::wall();
        });
    }

    void layOn(Cell tile, TypesOfTile types) {
        if (!map_.geometry.tiles().contains(tile)) return;
        const Cell cell = map_.geometry.cellOf(tile);
        builder_.lay(cellCount(map_.geometry.grid().width(), cell.y) +
                         static_cast<std::size_t>(cell.x),
                     types);
    }

    /// A cell is covered when its center is inside the shape.
    void layShape(const TiledShape& shape, TypesOfTile types, std::optional<Cell> except = {}) {
        const CellRect tiles = map_.geometry.tilesNear(shape.hull());
        if (tiles.empty() || error_) return;
        shapeTests_ +=
            std::int64_t{tiles.width()} * tiles.height() * (std::ssize(shape.corners) + 1);
        if (shapeTests_ > kMaxShapeTests) {
            error_ =
                Error{"the shapes are past the limit of a billion tests of a cell against a side"};
            return;
        }
        tiles.forEach([&](Cell tile) {
            if (tile != except && shape.contains(map_.geometry.centerOf(tile))) layOn(tile, types);
        });
        allowPause();
    }

    /// `place` is where the tile's picture lies, in pixels.
    void layTileShapes(std::uint32_t id, const Placement& place, TypesOfTile types,
                       std::optional<Cell> except = {}) {
        const FlatPoint size = map_.tilesetOf(id).sizeOf(id & kTileIdBits);
        if (size.x <= 0 || size.y <= 0) return;
        const Placement toObjects = map_.geometry.objectsToPixels().inverse().after(place).after(
            Placement::scale(1 / size.x, 1 / size.y));
        for (const TiledShape& shape : map_.tile(id).shapes)
            layShape(shape.moved(toObjects), types, except);
    }

    void layTiles(const TiledLayer& layer, TypeIndex layerType) {
        struct Known {
            TypesOfTile types;
            /// Its shapes may reach into other cells.
            bool isOversized;
        };
        std::unordered_map<std::uint32_t, Known> known;
        const auto learn = [&](std::uint32_t id) {
            const TiledTile& tile = map_.tile(id);
            const FlatPoint excess = map_.tilesetOf(id).sizeOf(id) - map_.geometry.tileSize();
            return Known{packed({typeOfTile(id), typeOfPassage(tile.passage, tile.hasShape),
                                 typeOfClass(tile.className, true), layerType}),
                         tile.hasShape && map_.geometry.isOrthogonal() &&
                             !map_.tilesetOf(id).fitsGrid && (excess.x > 0 || excess.y > 0)};
        };
        const Cell shift = map_.geometry.shiftFor(layer.offset);
        const auto visit = [&](Cell at, std::uint32_t id) {
            if (hasOverflowed()) return;
            auto entry = known.find(id & kTileIdBits);
            if (entry == known.end())
                entry = known.emplace(id & kTileIdBits, learn(id & kTileIdBits)).first;
            layOn(at + shift, entry->second.types);
            used_ = used_.joined(CellRect::around(at));
            if (entry->second.isOversized)
                layTileShapes(id, Placement::shift(layer.offset).after(map_.placeOfTile(at, id)),
                              entry->second.types, at + shift);
        };
        for (const TiledChunk& chunk : layer.chunks)
            if (auto read = error_ ? *error_ : forEachTile(*layer.json, chunk, visit); !read)
                error_ = read.error();
    }

    void layObject(const ParsedJson& object, const TiledLayer& layer, TypeIndex layerType) {
        const std::uint32_t id = tileOfObject(object);
        const TiledTile& tile = map_.tile(id);
        const std::string className = classOf(object).empty() ? tile.className : classOf(object);
        // A start or a goal among the walls is a mark, and no wall itself.
        if (markerNamed(textIn(object, "name")) != Marker::None ||
            markerNamed(className) != Marker::None)
            return;
        const TypesOfTile types =
            packed({typeOfPassage(passageOf(object, className, map_.classes).over(tile.passage),
                                  tile.hasShape),
                    typeOfClass(className, false), layerType, kNoType});
        const Placement toObjects = map_.geometry.objectsToPixels().inverse();
        if (id != 0) {
            const Placement place =
                Placement::shift(layer.offset).after(map_.placeOfTileObject(object));
            if (tile.shapes.empty())
                return layShape(TiledShape::square(toObjects.after(place)), types);
            return layTileShapes(id, place, types);
        }
        if (const auto shape = shapeOf(object))
            layShape(shape->moved(Placement::shift(toObjects.along(layer.offset))), types);
        else if (isWall(types))
            ++shapelessWalls_;
    }

    void layLayer(const TiledLayer& layer) {
        const TypeIndex layerType = typeOfLayer(layer);
        layTiles(layer, layerType);
        for (const ParsedJson* object : layer.objects) layObject(*object, layer, layerType);
    }

    /// A turned grid has corners in which the map has no tiles.
    void wallOffCorners() {
        const CellRect grid = map_.geometry.grid();
        std::vector<bool> isOnMap(cellCount(grid.width(), grid.height()));
        map_.geometry.tiles().forEach([&](Cell tile) {
            const Cell cell = map_.geometry.cellOf(tile);
            isOnMap[cellCount(grid.width(), cell.y) + static_cast<std::size_t>(cell.x)] = true;
        });
        TileType outside{"outside the map", TileKind::Value, Terrain::wall()};
        outside.countsAsOther = false;
        const TypesOfTile types = onlyType(builder_.add(std::move(outside)));
        for (std::size_t cell = 0; cell < isOnMap.size(); ++cell)
            if (!isOnMap[cell]) builder_.lay(cell, types);
    }

    const TiledMap& map_;
    std::span<const std::string> wallLayers_;
    bool listsEachTile_;
    TileMapBuilder builder_;
    std::size_t shapelessWalls_ = 0;
    std::int64_t shapeTests_ = 0;
    CellRect used_;
    std::optional<Error> error_;
};

} // namespace

Result<TiledTypes> findTiledTypes(const TiledMap& map, std::span<const std::string> wallLayers) {
    TypeFinder finder(map, wallLayers, true);
    auto types = finder.find();
    // Single tiles make most of the stacks, so a very varied map does without them as types.
    return types || !finder.hasOverflowed() ? std::move(types)
                                            : TypeFinder(map, wallLayers, false).find();
}

} // namespace pathscope::app
