#include "app/formats/scene_level.hpp"

#include "app/formats/base64.hpp"
#include "app/formats/levels/image_map.hpp"
#include "app/formats/pictures/picture.hpp"
#include "pathscope/search/detail/options/option_table.hpp"

namespace pathscope::app {

namespace {

constexpr std::array<std::string_view, 5> kKindNames = {"value", "layer", "class", "property",
                                                        "tile"};
constexpr std::array<std::pair<const char*, bool TileType::*>, 4> kTypeSwitches = {
    {{"needs_cost", &TileType::needsCost},
     {"counts_as_other", &TileType::countsAsOther},
     {"firm_wall", &TileType::isFirmWall},
     {"bridge", &TileType::isBridge}}};

/// A map of `.`, `#` and costs has no types but its terrains, so it needs them only for a table.
bool needsTileTypes(const Scene& scene) {
    const auto isTerrain = [](const TileType& type) {
        const Terrain usual = type.usual.value_or(Terrain{});
        return type.kind == TileKind::Value && !type.needsCost &&
               (type.name == formatExact(usual.cost()) ||
                type.name == (usual.isWall() ? "#" : "."));
    };
    return scene.tiles &&
           (!scene.options.tiles.empty() || !std::ranges::all_of(scene.tiles->types, isTerrain));
}

Json typeJson(const TileType& type) {
    Json json = {{"name", type.name}, {"kind", kKindNames[static_cast<std::size_t>(type.kind)]}};
    if (type.usual) json["cost"] = jsonNumber(type.usual->cost());
    if (!type.aliases.empty()) json["aliases"] = type.aliases;
    if (type.color) json["color"] = *type.color;
    if (type.line > 0) json["line"] = type.line;
    for (const auto& [key, member] : kTypeSwitches)
        if (type.*member != TileType{}.*member) json[key] = type.*member;
    return json;
}

Json tileMapJson(const TileMap& tiles) {
    Json json = {{"types", Json::array()},
                 {"stacks", Json::array()},
                 {"marks_no_walls", tiles.marksNoWalls},
                 {"swapped", tiles.isSwapped}};
    for (const TileType& type : tiles.types) json["types"].push_back(typeJson(type));
    for (const TileStack& stack : std::span(tiles.stacks).subspan(1)) {
        Json numbers = Json::array({stack.below});
        for (const TypeIndex type : stack.top)
            if (type != kNoType) numbers.push_back(type);
        json["stacks"].push_back(std::move(numbers));
    }
    std::string runs;
    for (std::size_t first = 0, end = 0; first < tiles.cells.size(); first = end) {
        while (end < tiles.cells.size() && tiles.cells[end] == tiles.cells[first]) ++end;
        runs += concat(first == 0 ? "" : " ", tiles.cells[first]);
        if (end - first > 1) runs += concat('*', end - first);
    }
    json["cells"] = std::move(runs);
    return json;
}

std::optional<TileType> typeFrom(const ParsedJson& json) {
    const auto kind = std::ranges::find(kKindNames, textIn(json, "kind")) - kKindNames.begin();
    if (kind == std::ssize(kKindNames)) return std::nullopt;
    TileType type{textIn(json, "name"), static_cast<TileKind>(kind),
                  Terrain::withCost(numberIn(json, "cost", -1))};
    for (const ParsedJson& alias : itemsOf(memberOf(json, "aliases")))
        type.aliases.push_back(textOf(alias));
    if (json.contains("color")) type.color = static_cast<std::uint32_t>(wholeIn(json, "color"));
    type.line = static_cast<std::size_t>(std::max(0, wholeIn(json, "line")));
    for (const auto& [key, member] : kTypeSwitches)
        if (const ParsedJson& value = memberOf(json, key); value.is_boolean())
            type.*member = value.get<bool>();
    return type;
}

bool readStacks(const ParsedJson& list, TileMap& tiles) {
    for (const ParsedJson& item : itemsOf(list)) {
        const auto numbers = itemsOf(item);
        if (numbers.size() < 2 || numbers.size() > 5 || tiles.stacks.size() == kPainted)
            return false;
        TileStack stack;
        for (std::size_t i = 0; i < numbers.size(); ++i) {
            const std::int64_t number = integerOf(numbers[i]).value_or(-1);
            if (number < 0 ||
                number >= (i == 0 ? std::ssize(tiles.stacks) : std::ssize(tiles.types)))
                return false;
            (i == 0 ? stack.below : stack.top[i - 1]) = static_cast<std::uint16_t>(number);
        }
        tiles.stacks.push_back(stack);
    }
    return true;
}

bool readRuns(std::string_view text, TileMap& tiles) {
    const std::size_t size = cellCount(tiles.width, tiles.height);
    while (!text.empty()) {
        const std::string_view run = text.substr(0, text.find(' '));
        text.remove_prefix(std::min(text.size(), run.size() + 1));
        const std::size_t star = run.find('*');
        const std::int64_t stack = parseInteger(run.substr(0, star)).value_or(-1);
        const std::int64_t count =
            star == std::string_view::npos ? 1 : parseInteger(run.substr(star + 1)).value_or(0);
        if (stack < 0 || (stack >= std::ssize(tiles.stacks) && stack != kPainted) || count < 1 ||
            std::cmp_greater(count, size - tiles.cells.size()))
            return false;
        tiles.cells.insert(tiles.cells.end(), static_cast<std::size_t>(count),
                           static_cast<StackIndex>(stack));
    }
    return tiles.cells.size() == size;
}

Result<void> readTileMap(const ParsedJson& json, Scene& scene) {
    TileMap tiles;
    tiles.width = scene.grid.width();
    tiles.height = scene.grid.height();
    const auto types = itemsOf(memberOf(json, "types"));
    for (const ParsedJson& type : types.first(std::min<std::size_t>(types.size(), kNoType)))
        if (auto read = typeFrom(type)) tiles.types.push_back(*std::move(read));
    if (tiles.types.size() != types.size() || scene.grid.graph() != nullptr ||
        !readStacks(memberOf(json, "stacks"), tiles) || !readRuns(textIn(json, "cells"), tiles))
        return Error{
            R"("tile_types" is damaged, or does not fit the map; without that member the scene opens)"};
    tiles.marksNoWalls = memberOf(json, "marks_no_walls") == true;
    tiles.isSwapped = memberOf(json, "swapped") == true;
    tiles.countTypes();
    scene.tiles = std::make_shared<TileMap>(std::move(tiles));
    return {};
}

Result<void> readArt(const ParsedJson& json, Scene& scene) {
    constexpr int kLargestSide = 4096;
    const auto bytes = decodeBase64(textIn(json, "png"));
    auto bitmap = bytes ? decodeImage(*bytes) : bytes.error();
    if (!bitmap || std::max(bitmap->width, bitmap->height) > kLargestSide)
        return Error{
            R"("art" is damaged, or past the limit of 4096x4096; without that member the scene opens)"};
    const auto point = [&](const char* key) {
        return FlatPoint{numberIn(memberOf(json, key), "x"), numberIn(memberOf(json, key), "y")};
    };
    scene.art = {std::make_shared<Bitmap>(*std::move(bitmap)),
                 {point("corner"), point("column"), point("row")}};
    return {};
}

} // namespace

void addLevelMembers(Json& json, const Scene& scene, bool withArt) {
    for (const UnitProfile& unit : scene.options.tiles.units) {
        SearchOptions own;
        own.tiles.table = unit.table;
        json["units"].push_back({{"name", unit.name},
                                 {"agent_size", unit.agentSize},
                                 {"tiles", optionValue(own, "tiles")}});
    }
    if (needsTileTypes(scene)) json["tile_types"] = tileMapJson(*scene.tiles);
    const Bitmap* art = withArt ? scene.art.bitmap.get() : nullptr;
    const auto png = art != nullptr ? encodePng(art->width, art->height, art->rgba) : Error{};
    if (!png) return;
    const auto point = [](FlatPoint at) {
        return Json{{"x", jsonNumber(at.x)}, {"y", jsonNumber(at.y)}};
    };
    const Placement& place = scene.art.cellsToPixels;
    json["art"] = {{"corner", point(place.origin)},
                   {"column", point(place.xStep)},
                   {"row", point(place.yStep)},
                   {"png", encodeBase64Url(*png)}};
}

Result<std::vector<UnitProfile>> readUnitProfiles(const ParsedJson& list) {
    SearchOptions options;
    for (const ParsedJson& unit : itemsOf(list)) {
        const std::string size =
            formatExact(numberIn(unit, "agent_size", unit.contains("agent_size") ? 0 : 1));
        for (const auto& [name, value] : {std::pair("tiles", textIn(unit, "tiles")),
                                          {"agent-size", size},
                                          {"save-unit", textIn(unit, "name")}})
            if (auto set = findOption(name)->set(options, value); !set)
                return Error{"in \"units\", " + set.error().message};
    }
    return std::move(options.tiles.units);
}

Result<void> readLevelMembers(const ParsedJson& json, Scene& scene) {
    if (json.contains("tile_types"))
        if (auto read = readTileMap(json["tile_types"], scene); !read) return read;
    return json.contains("art") ? readArt(json["art"], scene) : Result<void>();
}

} // namespace pathscope::app
