#include "pathscope/grid/detail/tiles/tile_table.hpp"

#include "pathscope/base/detail/text.hpp"

#include <algorithm>

namespace pathscope::detail {

UnitProfile* TileChoices::findUnit(std::string_view name) {
    const auto found = std::ranges::find(
        units, lowercase(name), [](const UnitProfile& profile) { return lowercase(profile.name); });
    return found == units.end() ? nullptr : &*found;
}

std::string tileKey(std::string_view name) {
    if (name.size() == 1) return std::string(name);
    const auto number = parseNumber(name);
    return number ? formatExact(*number + 0.0) : lowercase(name);
}

Result<TileRule> parseTileRule(std::string_view text) {
    const std::size_t equals = text.rfind('=');
    if (equals == std::string_view::npos)
        return Error{inQuotes(text) + " is not NAME=COST; write, for example, water=3 or T=wall"};
    const std::string_view name = trim(text.substr(0, equals));
    const std::string_view value = trim(text.substr(equals + 1));
    const auto terrain = lowercase(value) == "wall"
                             ? Terrain::wall()
                             : Terrain::withCost(parseNumber(value).value_or(-1));
    if (!terrain)
        return Error{concat("in ", inQuotes(text), ", ", inQuotes(value),
                            " is not wall or a cost from 0.001 to 10000")};
    // The blanks around a name are dropped, so no name is left of a space.
    return TileRule{name.empty() ? "space" : std::string(name), *terrain};
}

std::string formatTerrain(Terrain terrain) {
    return terrain.isWall() ? "wall" : formatExact(terrain.cost());
}

std::string formatTileRule(const TileRule& rule) {
    return concat(rule.name, '=', formatTerrain(rule.terrain));
}

Result<void> addTileRule(TileTable& table, TileRule rule) {
    const auto same = std::ranges::find(table, tileKey(rule.name),
                                        [](const TileRule& old) { return tileKey(old.name); });
    if (same != table.end())
        *same = std::move(rule);
    else if (table.size() < kMaxTileRules)
        table.push_back(std::move(rule));
    else
        return Error{concat("the table is past the limit of ", kMaxTileRules, " tile types")};
    return {};
}

} // namespace pathscope::detail
