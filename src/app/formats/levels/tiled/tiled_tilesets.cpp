#include "app/formats/levels/tiled/tiled_tilesets.hpp"

#include "app/formats/levels/tiled/tile_data.hpp"
#include "app/formats/levels/tiled/tiled_xml.hpp"
#include "app/formats/system/system_files.hpp"

namespace pathscope::app {

namespace {

std::uint32_t tileIdIn(const ParsedJson& value) {
    return static_cast<std::uint32_t>(integerOf(value).value_or(0)) & kTileIdBits;
}

Sprite imageOf(const ParsedJson& holder, const FilePath& folder, std::vector<FilePath>& files) {
    const std::string name = textIn(holder, "image");
    if (name.empty()) return {};
    return {files.emplace_back(referredFile(folder, name)),
            {},
            parseColor(textIn(holder, "transparentcolor"))};
}

TiledTile readTile(const ParsedJson& json, const FilePath& folder, const ClassDefaults& classes,
                   std::vector<FilePath>& files) {
    TiledTile tile;
    tile.className = classOf(json);
    tile.passage = passageOf(json, tile.className, classes);
    for (const ParsedJson& object : itemsOf(memberOf(memberOf(json, "objectgroup"), "objects"))) {
        tile.hasShape = true;
        if (auto shape = shapeOf(object)) tile.shapes.push_back(*std::move(shape));
    }
    tile.sprite = imageOf(json, folder, files);
    const Cell corner{wholeIn(json, "x"), wholeIn(json, "y")};
    tile.sprite.area = {corner, corner + Cell{wholeIn(json, "width"), wholeIn(json, "height")}};
    tile.size = {numberIn(json, "width", numberIn(json, "imagewidth")),
                 numberIn(json, "height", numberIn(json, "imageheight"))};
    return tile;
}

/// A tile that is all of one terrain of Tiled's terrain brush takes that terrain's name as a class.
void nameTerrainTiles(const ParsedJson& wangSet, TiledTileset& tileset) {
    const auto colors = itemsOf(memberOf(wangSet, "colors"));
    for (const ParsedJson& tile : itemsOf(memberOf(wangSet, "wangtiles"))) {
        std::vector<std::int64_t> used;
        const std::string text = textIn(tile, "wangid");
        for (const std::string_view color : split(text, ","))
            used.push_back(parseInteger(color).value_or(0));
        for (const ParsedJson& color : itemsOf(memberOf(tile, "wangid")))
            used.push_back(integerOf(color).value_or(0));
        std::erase(used, 0);
        if (used.size() < 4 || std::ranges::count(used, used[0]) != std::ssize(used) ||
            used[0] < 1 || used[0] > std::ssize(colors))
            continue;
        std::string& name = tileset.tiles[tileIdIn(memberOf(tile, "tileid"))].className;
        if (name.empty())
            name = textIn(colors[static_cast<std::size_t>(used[0] - 1)], "name").substr(0, 200);
    }
}

/// Some tilesets give every tile "collides", and set it for a few. False then makes no bridge.
void dropBlanketDefault(TiledTileset& tileset) {
    constexpr std::ptrdiff_t kMostBridges = 32;
    if (std::ranges::count_if(tileset.tiles, [](const auto& entry) {
            return entry.second.passage.isOpen;
        }) > kMostBridges)
        for (auto& [id, tile] : tileset.tiles)
            tile.passage.isOpen = tile.passage.isOpen && tile.passage.isWalkable;
}

std::optional<FlatPoint> anchorNamed(const std::string& name) {
    if (name.empty() || name == "unspecified") return std::nullopt;
    const auto share = [](bool isLow, bool isHigh) { return isLow ? 0 : isHigh ? 1 : 0.5; };
    return FlatPoint{share(name.ends_with("left"), name.ends_with("right")),
                     share(name.starts_with("top"), name.starts_with("bottom"))};
}

TiledTileset tilesetOf(const ParsedJson& json, const FilePath& folder, const ClassDefaults& classes,
                       std::vector<FilePath>& files) {
    const auto pixels = [&](const char* key) {
        return std::clamp(wholeIn(json, key), 0, kMaxGridSide);
    };
    TiledTileset tileset;
    tileset.name = textIn(json, "name").substr(0, 200);
    tileset.sheet = imageOf(json, folder, files);
    tileset.tileSize = {pixels("tilewidth"), pixels("tileheight")};
    tileset.margin = pixels("margin");
    tileset.spacing = pixels("spacing");
    tileset.columns = pixels("columns");
    const ParsedJson& offset = memberOf(json, "tileoffset");
    tileset.tileOffset = {numberIn(offset, "x"), numberIn(offset, "y")};
    tileset.fitsGrid = textIn(json, "tilerendersize") == "grid";
    tileset.keepsAspect = textIn(json, "fillmode") == "preserve-aspect-fit";
    tileset.anchor = anchorNamed(textIn(json, "objectalignment"));

    // Before Tiled 1.2, the tiles were an object by id, and their properties another.
    const ParsedJson& tiles = memberOf(json, "tiles");
    for (const auto& item : tiles.items())
        tileset.tiles[tileIdIn(tiles.is_object() ? ParsedJson(item.key())
                                                 : memberOf(item.value(), "id"))] =
            readTile(item.value(), folder, classes, files);
    for (const auto& item : memberOf(json, "tileproperties").items())
        tileset.tiles[tileIdIn(item.key())].passage = passageOf(item.value());
    for (const ParsedJson& wangSet : itemsOf(memberOf(json, "wangsets")))
        nameTerrainTiles(wangSet, tileset);
    dropBlanketDefault(tileset);
    return tileset;
}

} // namespace

const TiledTile& TiledTileset::tile(std::uint32_t id) const {
    static const TiledTile kPlain{};
    const auto found = tiles.find(id - firstId);
    return found == tiles.end() ? kPlain : found->second;
}

FlatPoint TiledTileset::sizeOf(std::uint32_t id) const {
    const FlatPoint own = tile(id).size;
    return own.x > 0 && own.y > 0 ? own : FlatPoint{1.0 * tileSize.x, 1.0 * tileSize.y};
}

Sprite TiledTileset::spriteOf(std::uint32_t id, ArtCanvas& canvas) const {
    if (sheet.file.empty()) return tile(id).sprite;
    const Cell step{std::max(1, tileSize.x + spacing), std::max(1, tileSize.y + spacing)};
    const int across = columns > 0
                           ? columns
                           : std::max(1, (canvas.sizeOf(sheet.file).x - margin + spacing) / step.x);
    const auto index = static_cast<int>(id - firstId);
    if (index / across > kMaxGridSide) return {};
    const Cell corner{margin + index % across * step.x, margin + index / across * step.y};
    return {sheet.file, {corner, corner + tileSize}, sheet.clearColor};
}

Result<TiledTileset> readTileset(const ParsedJson& entry, const FilePath& folder,
                                 const ClassDefaults& classes, std::vector<FilePath>& files) {
    const std::string source = textIn(entry, "source");
    TiledTileset tileset;
    // A source that begins with ":/" is built into Tiled, and has no properties.
    if (source.empty() || source.starts_with(":/")) {
        tileset = tilesetOf(entry, folder, classes, files);
    } else {
        const FilePath file = files.emplace_back(referredFile(folder, source));
        const auto text = readReferencedFile(file);
        const auto json = text ? parseTiledFile(*text, "tileset") : text.error();
        if (!json)
            return Error{concat("the tileset ", inQuotes(source), ": ", json.error().message)};
        tileset = tilesetOf(*json, file.parent_path(), classes, files);
        tileset.file = file;
    }
    tileset.firstId = entry.contains("firstgid") ? tileIdIn(entry["firstgid"]) : 1;
    return tileset;
}

} // namespace pathscope::app
