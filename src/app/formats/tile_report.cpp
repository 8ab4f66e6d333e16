#include "app/formats/tile_report.hpp"

#include "app/formats/levels/load_options.hpp"
#include "pathscope/search/detail/options/settings.hpp"

namespace pathscope::app {

namespace {

std::string tileFlag(const TileType& type, std::string_view cost) {
    // A value that begins with a dash would be taken for a flag.
    return concat("--tile", type.name.starts_with('-') ? '=' : ' ',
                  shellWord(concat(type.name, '=', cost)));
}

/// The types of one kind, each with its count, the commonest first.
std::string listTypes(const TileMap& tiles, TileKind kind) {
    std::vector<const TileType*> types;
    for (const TileType& type : tiles.types)
        if (type.kind == kind) types.push_back(&type);
    std::ranges::stable_sort(types, std::greater{}, &TileType::count);
    std::vector<std::string> items;
    items.reserve(types.size());
    for (const TileType* type : types)
        items.push_back(concat(kind == TileKind::Tile ? type->name : inQuotes(type->name), " (",
                               formatCount(type->count), ')'));
    return listOf(items);
}

Error askForWalls(const TileMap& tiles) {
    const std::string classes = listTypes(tiles, TileKind::Class);
    const std::string single = listTypes(tiles, TileKind::Tile);
    return {concat("nothing in the file says where the walls are; choose with --layer from ",
                   listTypes(tiles, TileKind::Layer),
                   ", or give a type its cost with --tile NAME=wall or --tile NAME=3",
                   classes.empty() ? "" : "; the classes are " + classes,
                   single.empty() ? "" : "; the tiles are " + single)};
}

Error askForCosts(const TileMap& tiles, std::span<const TypeIndex> unclear) {
    const TileType& first = tiles.types[unclear.front()];
    std::vector<std::string> items;
    for (const TypeIndex index : unclear) {
        const TileType& type = tiles.types[index];
        items.push_back(concat(inQuotes(type.name), " (", countOf(type.count, "cell"), ')'));
    }
    const std::string lack = concat("line ", first.line, ": ", listOf(items),
                                    unclear.size() == 1 ? " has" : " have", " no cost; ");
    const auto has = [&](std::string_view name) {
        return std::ranges::any_of(
            unclear, [&](TypeIndex index) { return lowercase(tiles.types[index].name) == name; });
    };
    if (has("-1"))
        return {
            concat(lack, "what do the numbers ", listTypes(tiles, TileKind::Value),
                   " mean? In a layer that Tiled exported, -1 is an empty cell and the rest are "
                   "tiles: pass --tile=-1=1 --tile other=wall. If -1 is the wall and the rest "
                   "are costs, pass --wall -1")};
    if (has("true") && has("false"))
        return {lack + "which is the wall? Pass --tile false=wall or --tile true=wall"};
    return {concat(lack, "give one with ", tileFlag(first, "wall"), " or ", tileFlag(first, "3"),
                   unclear.size() > 1 ? ", and the rest in the same way or with --tile other=wall"
                                      : "")};
}

} // namespace

Result<void> checkTilesAreClear(const Scene& scene) {
    if (!scene.tiles) return {};
    const std::vector<TypeIndex> unclear = scene.tiles->unclearTypes(scene.options.tiles.table);
    if (unclear.empty()) return {};
    Error error =
        scene.tiles->marksNoWalls ? askForWalls(*scene.tiles) : askForCosts(*scene.tiles, unclear);
    if (const auto strangers = scene.tiles->strangersIn(scene.options.tiles.table);
        !strangers.empty())
        error.message += concat("; no type is named ", inQuotes(strangers.front()));
    return error;
}

std::string describeTileTable(const Scene& scene) {
    const TileChoices& choices = scene.options.tiles;
    if (!scene.tiles || choices.table.empty()) return {};
    const std::vector<const TileRule*> rules = scene.tiles->rulesIn(choices.table);
    const TileRule* other = ruleForOther(choices.table);
    std::vector<std::string> items;
    for (std::size_t index = 0; index < rules.size(); ++index) {
        const TileType& type = scene.tiles->types[index];
        const bool isOther = type.countsAsOther && type.kind == TileKind::Value;
        if (const TileRule* rule = rules[index] == nullptr && isOther ? other : rules[index])
            items.push_back(concat(inQuotes(labelOf(type)),
                                   rule->terrain.isWall() ? " is a " : " costs ",
                                   formatTerrain(rule->terrain)));
    }
    if (other != nullptr &&
        std::ranges::count(scene.tiles->types, TileKind::Layer, &TileType::kind) > 0)
        items.push_back(concat("any other tile ", other->terrain.isWall() ? "is a " : "costs ",
                               formatTerrain(other->terrain)));
    if (items.empty()) return {};
    return concat(choices.unit.empty() ? "By the table, "
                                       : concat("For the unit ", inQuotes(choices.unit), ", "),
                  listOf(items), '.');
}

std::vector<std::string> tileTableWarnings(const Scene& scene) {
    std::vector<std::string> warnings;
    if (!scene.tiles || scene.options.tiles.table.empty()) return warnings;
    std::vector<std::string> known;
    for (const TileType& type : scene.tiles->types)
        if (type.kind != TileKind::Tile) known.push_back(inQuotes(type.name));
    for (const std::string& name : scene.tiles->strangersIn(scene.options.tiles.table))
        warnings.push_back(concat("--tile: no type on this map is named ", inQuotes(name),
                                  "; it has ", listOf(known)));
    if (scene.grid.data().summary().freeCells == 0)
        warnings.emplace_back(
            "with this table every cell is a wall; give the ground a cost, as with --tile 0=1");
    return warnings;
}

} // namespace pathscope::app
