#include "app/formats/levels/tiled/tiled_level.hpp"

#include "app/formats/levels/level_names.hpp"
#include "app/formats/levels/tiled/tiled_art.hpp"
#include "app/formats/levels/tiled/tiled_types.hpp"
#include "app/formats/levels/tiled/tiled_xml.hpp"
#include <numeric>

namespace pathscope::app {

namespace {

/// Whether a type tells where units can walk. An empty collision layer says "everywhere".
bool marksGround(const TileType& type) {
    return type.usual && type.kind != TileKind::Value && (type.count > 0 || type.isFirmWall);
}

/// If the file says nothing and has one layer of tiles, with gaps in it, those tiles are the walls.
void takeOnlyLayerForWalls(const TiledMap& map, CellRect area, TileMap& tiles) {
    const auto isTiles = [](const TiledLayer& layer) {
        return layer.kind == TiledLayerKind::Tiles;
    };
    if (std::ranges::count_if(map.layers, isTiles) != 1) return;
    const std::string& name = std::ranges::find_if(map.layers, isTiles)->name;

    for (TileType& type : tiles.types)
        if (type.kind == TileKind::Layer && type.name == name &&
            type.count < cellCount(area.width(), area.height())) {
            type.usual = Terrain::wall();
            type.isFirmWall = true;
        }
}

/// A layer such as "Walls" is only a picture of walls if a collision layer is drawn over it. This
/// takes the meaning from such layers, and returns a sentence that says so.
std::string leaveWallArtOut(TileMap& tiles) {
    constexpr std::size_t kLeastOverlap = 8;
    const auto isCollision = [](const TileType& type) {
        return type.isFirmWall && isNamedForCollision(type.name);
    };
    if (std::ranges::none_of(tiles.types, isCollision)) return {};
    std::vector<std::uint8_t> collides(tiles.stacks.size());
    for (std::size_t stack = 1; stack < tiles.stacks.size(); ++stack) {
        collides[stack] = collides[tiles.stacks[stack].below];
        for (const TypeIndex type : tiles.stacks[stack].top)
            if (type != kNoType && isCollision(tiles.types[type])) collides[stack] = 1;
    }
    std::vector<std::size_t> cells(tiles.stacks.size());
    for (const StackIndex stack : tiles.cells) cells[stack] += collides[stack];
    std::vector<std::string> names;
    for (std::size_t index = 0; index < tiles.types.size(); ++index) {
        TileType& type = tiles.types[index];
        if (!type.isFirmWall || isCollision(type)) continue;
        const std::vector<std::uint8_t> holds = tiles.stacksWith(static_cast<TypeIndex>(index));
        if (std::inner_product(cells.begin(), cells.end(), holds.begin(), std::size_t{0}) <
            kLeastOverlap)
            continue;
        type.isFirmWall = false;
        type.usual.reset();
        names.push_back(inQuotes(type.name));
    }
    return names.empty()
               ? ""
               : concat(" Taken for art, since collision is drawn over it: ", listOf(names), '.');
}

std::string describeTiledTypes(const TileMap& tiles) {
    constexpr std::array kPrefixes = {"", "the layer ", "the class ", "tiles and objects with ",
                                      ""};
    std::vector<std::string> walls;
    std::vector<std::string> others;
    for (const TileType& type : tiles.types)
        if (marksGround(type))
            (type.usual == Terrain::wall() ? walls : others)
                .push_back(kPrefixes[static_cast<std::size_t>(type.kind)] + inQuotes(type.name));
    return concat(walls.empty() ? " Nothing in it marks a wall."
                                : concat(" Walls: ", listOf(walls), '.'),
                  others.empty() ? "" : concat(" Ground: ", listOf(others), '.'));
}

std::string describeOmissions(const TiledMap& map, std::size_t shapelessWalls) {
    std::string text;
    if (shapelessWalls > 0)
        text += concat(" Left out, for having no inside: ", formatCount(shapelessWalls),
                       " of the walls' lines and points.");
    if (map.geometry.isTurned())
        text += " Its staggered tiles are turned into a square grid, with other coordinates than "
                "Tiled's.";
    if (!map.geometry.isOrthogonal() &&
        std::ranges::any_of(map.layers, [](const TiledLayer& layer) {
            return layer.kind == TiledLayerKind::Tiles && layer.offset.length() > 0;
        }))
        text += " The offsets of its tile layers count as height, and move no tile.";
    return map.gaps.empty()
               ? text
               : concat(text, ' ', map.gaps.front(),
                        map.gaps.size() > 1 ? concat(" So it is with ",
                                                     countOf(map.gaps.size() - 1, "more file"), '.')
                                            : "");
}

/// The middle of an object, in the plane of the objects.
FlatPoint middleOf(const TiledMap& map, const ParsedJson& object) {
    if (tileOfObject(object) == 0)
        return placementOf(object)({numberIn(object, "width") / 2, numberIn(object, "height") / 2});
    // A tall figure stands on its lowest cell.
    const Placement place = map.placeOfTileObject(object);
    const double rise = std::min(place.yStep.length(), map.geometry.tileSize().y) / 2;
    return map.geometry.objectsToPixels().inverse()(place({0.5, 0.5}) +
                                                    FlatPoint{0, place.yStep.length() / 2 - rise});
}

void findMarkedObjects(const TiledMap& map, Level& level) {
    for (const TiledLayer& layer : map.layers) {
        for (const ParsedJson* object : layer.objects) {
            Marker marker = markerNamed(textIn(*object, "name"));
            if (marker == Marker::None) marker = markerNamed(classOf(*object));
            if (marker == Marker::None)
                marker = markerNamed(map.tile(tileOfObject(*object)).className);
            if (marker == Marker::None) continue;
            const FlatPoint offset = map.geometry.objectsToPixels().inverse().along(layer.offset);
            if (const auto tile = map.geometry.tileAt(middleOf(map, *object) + offset))
                (marker == Marker::Start ? level.starts : level.goals)
                    .push_back(map.geometry.cellOf(*tile));
        }
    }
}

} // namespace

Result<Level> readTiledJson(const ParsedJson& json, const FilePath& folder,
                            const LoadOptions& options, Reading& reading) {
    reading.format = FileFormat::Tiled;
    const auto map = readTiledMap(json, folder, options, reading);
    const auto chosen = map ? findNamedLayers(options, reading) : map.error();
    if (!chosen) return chosen.error();
    std::vector<std::string> wallLayers;
    wallLayers.reserve(chosen->size());
    for (const std::size_t index : *chosen) wallLayers.push_back(reading.layers[index]);
    auto types = findTiledTypes(*map, wallLayers);
    if (!types) return types.error();

    TileMap& tiles = types->tiles;
    // The chunks of an infinite map reach past what was drawn in them.
    const bool hasMargin = isTrue(memberOf(json, "infinite")) &&
                           std::min(types->used.width(), types->used.height()) > 4;
    if (std::ranges::none_of(tiles.types, marksGround))
        takeOnlyLayerForWalls(*map, hasMargin ? types->used : map->geometry.tiles(), tiles);
    const std::string artLayers = wallLayers.empty() ? leaveWallArtOut(tiles) : "";
    tiles.marksNoWalls = std::ranges::none_of(tiles.types, marksGround);
    if (const auto wall = std::ranges::find_if(tiles.types, &TileType::isFirmWall);
        wall != tiles.types.end())
        reading.layer = wall->name;
    reading.hex = map->geometry.hex();
    if (map->geometry.isOrthogonal())
        reading.cellSize = CellSize{map->geometry.tileSize().x, map->geometry.tileSize().y};
    reading.summary = concat(
        reading.hex == HexLayout::None ? "A Tiled map." : "A Tiled map of hexes.",
        describeTiledTypes(tiles), artLayers, describeOmissions(*map, types->shapelessWalls));
    reading.isWorthTelling = true;

    const LevelArt art =
        options.wantsArt
            ? drawTiledMap(*map, parseColor(textIn(json, "backgroundcolor")), tiles.types)
            : LevelArt{};
    Level level = Level::of(std::move(tiles));
    level.offset = map->geometry.isTurned() ? Cell{} : map->geometry.grid().min;
    level.hex = reading.hex;
    level.art = art;
    findMarkedObjects(*map, level);
    return level;
}

Result<Level> readTmx(std::string_view text, const FilePath& folder, const LoadOptions& options,
                      Reading& reading) {
    const auto json = jsonOfTiledXml(text, "map");
    return json ? readTiledJson(*json, folder, options, reading) : json.error();
}

} // namespace pathscope::app
