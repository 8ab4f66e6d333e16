

#include "pathscope/base/detail/flag_advice.hpp"
#include "pathscope/base/detail/text.hpp"
#include "pathscope/search/detail/options/option_entries.hpp"
#include "pathscope/search/detail/options/settings.hpp"

namespace pathscope::detail {

namespace {

Result<void> addTypedRule(TileTable& table, std::string_view text) {
    auto rule = parseTileRule(text);
    return rule ? addTileRule(table, *std::move(rule)) : rule.error();
}

Result<void> setTileTable(SearchOptions& options, std::string_view text) {
    const auto words = splitWords(lowercase(text) == "none" ? "" : text);
    if (!words) return words.error();
    if (words->size() > kMaxTileRules)
        return Error{concat("the table is past the limit of ", kMaxTileRules, " tile types")};
    TileTable table;
    for (const std::string& word : *words) {
        auto rule = parseTileRule(word);
        if (!rule) return rule.error();
        table.push_back(*std::move(rule));
    }
    options.tiles.table = std::move(table);
    return {};
}

std::string getTileTable(const SearchOptions& options) {
    std::vector<std::string> words;
    words.reserve(options.tiles.table.size());
    for (const TileRule& rule : options.tiles.table)
        words.push_back(listWord(formatTileRule(rule)));
    return words.empty() ? "none" : join(words, " ");
}

Result<void> setUnit(SearchOptions& options, std::string_view name) {
    TileChoices& tiles = options.tiles;
    if (const UnitProfile* unit = tiles.findUnit(name)) {
        tiles.unit = unit->name;
        tiles.table = unit->table;
        options.agentSize = unit->agentSize;
        return {};
    }
    if (lowercase(name) == "none") {
        tiles.unit.clear();
        return {};
    }
    std::vector<std::string> names;
    names.reserve(tiles.units.size());
    for (const UnitProfile& unit : tiles.units) names.push_back(inQuotes(unit.name));
    return Error{concat("there is no unit ", inQuotes(name),
                        names.empty() ? "; this file has no unit profiles" +
                                            flagAdvice(", and --save-unit makes one")
                                      : "; the scene has " + join(names, ", "))};
}

Result<void> saveUnit(SearchOptions& options, std::string_view name) {
    constexpr std::size_t kLongestName = 100;
    TileChoices& tiles = options.tiles;
    if (name.empty() || name.size() > kLongestName || lowercase(name) == "none")
        return Error{inQuotes(name) + " cannot be the name of a unit"};
    UnitProfile* unit = tiles.findUnit(name);
    if (unit == nullptr && tiles.units.size() == kMaxUnits)
        return Error{concat("there can be at most ", kMaxUnits, " units")};
    if (unit == nullptr) unit = &tiles.units.emplace_back();
    *unit = {std::string(name), tiles.table, options.agentSize};
    tiles.unit = unit->name;
    return {};
}

std::optional<WhyNot> needsTiles(const OptionContext& context) {
    return irrelevantIf(!context.world.hasGrid(), "a graph has no tiles");
}

} // namespace

std::vector<OptionSpec> tileOptions() {
    const auto getUnit = [](const SearchOptions& options) {
        return options.tiles.unit.empty() ? "none" : options.tiles.unit;
    };
    const auto addRule = [](SearchOptions& options, std::string_view text) {
        return addTypedRule(options.tiles.table, text);
    };
    return {
        textOption(OptionGroup::Tiles, "unit", "Unit",
                   "Uses the table and the agent size of one of the scene's unit profiles.", "NAME",
                   getUnit, setUnit)
            .titled([](const SearchOptions& o) {
                return o.tiles.unit.empty() ? "No unit" : o.tiles.unit;
            })
            .first(),
        textOption(OptionGroup::Tiles, "tiles", "Tiles",
                   "Replaces the whole table of tile types with this list, or with none.",
                   "\"NAME=COST ...\"", getTileTable, setTileTable)
            .limitedBy(needsTiles)
            .titled([](const SearchOptions& o) {
                return isUnitAsSaved(o) ? "" : "Tiles " + getTileTable(o);
            }),
        textOption(OptionGroup::Tiles, "tile", "Tile",
                   "Gives a tile type a terrain cost, or wall. NAME is a character, a number, a "
                   "color, an LDtk value, or a Tiled layer, class or tile; other is every type not "
                   "named. Repeatable.",
                   "NAME=COST", noText, addRule)
            .limitedBy(needsTiles)
            .repeatable()};
}

OptionSpec saveUnitOption() {
    return textOption(
        OptionGroup::Tiles, "save-unit", "New unit",
        "Keeps the table and the agent size in the scene, as a unit profile of this name.", "NAME",
        noText, saveUnit);
}

bool isUnitAsSaved(const SearchOptions& options) {
    return std::ranges::any_of(options.tiles.units, [&](const UnitProfile& unit) {
        return unit.name == options.tiles.unit && unit.table == options.tiles.table &&
               unit.agentSize == options.agentSize;
    });
}

} // namespace pathscope::detail
