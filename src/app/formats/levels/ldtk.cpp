#include "app/formats/levels/ldtk.hpp"
#include "app/formats/levels/ldtk_art.hpp"
#include "app/formats/levels/level_names.hpp"
#include "app/formats/pictures/art_canvas.hpp"
#include "pathscope/base/detail/flag_advice.hpp"
#include <map>

namespace pathscope::app {

namespace {

/// The layers that the options name; or else those that are named for walls, or the only one.
Result<std::vector<std::size_t>> chooseIntGrids(const LoadOptions& options, Reading& reading) {
    if (!options.layers.empty()) return findNamedLayers(options, reading);
    std::vector<std::size_t> chosen;
    for (std::size_t index = 0; index < reading.layers.size(); ++index)
        if (reading.layers.size() == 1 || isNamedForWalls(reading.layers[index]))
            chosen.push_back(index);
    if (chosen.empty()) return askForLayer(reading);
    return chosen;
}

TileType typeOfValue(std::int64_t value, const ParsedJson& layerDefinition) {
    TileType type{std::to_string(value), TileKind::Value, Terrain::wall()};
    if (value == 0) {
        type = {"empty", TileKind::Value, Terrain{}, {"0"}};
        type.countsAsOther = false;
    }
    for (const ParsedJson& defined : itemsOf(memberOf(layerDefinition, "intGridValues"))) {
        if (value == 0 || integerOf(memberOf(defined, "value")) != value) continue;
        type.color = parseColor(textIn(defined, "color"));
        if (const std::string name = textIn(defined, "identifier"); !name.empty())
            type.aliases = {std::exchange(type.name, name.substr(0, 200))};
    }
    if (isNamedForLadder(type.name)) type.usual = Terrain{};
    return type;
}

Result<void> layIntGrid(TileMapBuilder& tiles, const ParsedJson& layer,
                        const ParsedJson& definitions, Cell size, bool isLowest) {
    const auto values = itemsOf(memberOf(layer, "intGridCsv"));
    const std::string name = inQuotes(textIn(layer, "__identifier"));
    if (Cell{wholeIn(layer, "__cWid"), wholeIn(layer, "__cHei")} != size)
        return Error{concat("layer ", name, " has cells of another size",
                            flagAdvice("; choose one with --layer"))};
    if (values.size() != cellCount(size.x, size.y) ||
        !std::ranges::all_of(values, &ParsedJson::is_number))
        return Error{
            concat("layer ", name, ": intGridCsv does not hold ", size.x, 'x', size.y, " numbers")};
    const ParsedJson& definition =
        ldtkDefinition(definitions, "layers", memberOf(layer, "layerDefUid"));
    std::map<std::int64_t, TypeIndex> types;
    for (std::size_t cell = 0; cell < values.size() && !tiles.hasOverflowed(); ++cell) {
        const std::int64_t value = integerOf(values[cell]).value_or(-1);
        if (value == 0 && !isLowest) continue;
        const auto [entry, isNew] = types.try_emplace(value);
        if (isNew) entry->second = tiles.add(typeOfValue(value, definition));
        tiles.lay(cell, onlyType(entry->second));
    }
    if (tiles.hasOverflowed())
        return Error{concat("layer ", name, " has too many different values")};
    return {};
}

void findMarkedEntities(const ParsedJson& json, FlatPoint corner, double cellSize, Level& level) {
    for (const ParsedJson& layer : itemsOf(memberOf(json, "layerInstances"))) {
        for (const ParsedJson& entity : itemsOf(memberOf(layer, "entityInstances"))) {
            const Marker marker = markerNamed(textIn(entity, "__identifier"));
            if (marker == Marker::None) continue;
            // An entity's position is that of its pivot, which often lies on a cell's border.
            const FlatPoint pivot = ldtkPoint(entity, "__pivot");
            const FlatPoint inward{(0.5 - pivot.x) * std::min(numberIn(entity, "width"), cellSize),
                                   (0.5 - pivot.y) *
                                       std::min(numberIn(entity, "height"), cellSize)};
            const Cell cell = cellUnder(
                entity.contains("px")
                    ? (ldtkPoint(entity, "px") + inward + offsetOfLdtkLayer(layer) - corner) *
                          (1 / cellSize)
                    : ldtkPoint(entity, "__grid"));
            if (level.grid.contains(cell))
                (marker == Marker::Start ? level.starts : level.goals).push_back(cell);
        }
    }
}

std::string describeValues(const TileMap& tiles) {
    std::vector<std::string> ladders;
    std::vector<std::string> others;
    for (const TileType& type : tiles.types)
        if (type.countsAsOther && !isNamedForWalls(type.name))
            (type.usual == Terrain{} ? ladders : others).push_back(inQuotes(type.name));
    return concat(
        " Its values are walls",
        others.empty() ? "" : concat(", ", listOf(others), " too, unless the table gives a cost"),
        '.', ladders.empty() ? "" : concat(" Free, like a ladder: ", listOf(ladders), '.'));
}

Result<Level> readLdtkLevel(const ParsedJson& json, const ParsedJson& definitions,
                            const FilePath& folder, const LoadOptions& options, Reading& reading) {
    std::vector<const ParsedJson*> layers;
    for (const ParsedJson& layer : itemsOf(memberOf(json, "layerInstances"))) {
        if (memberOf(layer, "__type") != "IntGrid") continue;
        layers.push_back(&layer);
        reading.layers.push_back(textIn(layer, "__identifier"));
    }
    numberRepeats(reading.layers);
    reading.level = textIn(json, "identifier");
    if (layers.empty())
        return Error{concat("the level ", inQuotes(reading.level), " has no IntGrid layer")};
    const auto chosen = chooseIntGrids(options, reading);
    if (!chosen) return chosen.error();

    const ParsedJson& lowest = *layers[chosen->back()];
    const Cell size{wholeIn(lowest, "__cWid"), wholeIn(lowest, "__cHei")};
    if (auto allowed = checkGridSize(size.x, size.y); !allowed) return allowed.error();
    TileMapBuilder tiles(size.x, size.y);
    std::vector<std::string> names;
    // LDtk lists the top layer first.
    for (const auto index : std::vector(chosen->rbegin(), chosen->rend())) {
        if (auto laid = layIntGrid(tiles, *layers[index], definitions, size, names.empty()); !laid)
            return laid.error();
        names.push_back(inQuotes(reading.layers[index]));
    }
    TileMap types = std::move(tiles).finish(size.x, size.y);
    reading.layer = reading.layers[chosen->front()];
    reading.summary = concat("The LDtk level ", inQuotes(reading.level), ", by the IntGrid ",
                             listOf(names), '.', describeValues(types));
    reading.isWorthTelling = true;

    Level level = Level::of(std::move(types));
    const double cellSize = std::max(1.0, numberIn(lowest, "__gridSize", 16));
    const FlatPoint corner = offsetOfLdtkLayer(lowest);
    reading.cellSize = CellSize{cellSize, cellSize, {corner.x, corner.y}};
    findMarkedEntities(json, corner, cellSize, level);
    if (options.wantsArt) level.art = drawLdtkLevel(json, definitions, folder, size, cellSize);
    return level;
}

} // namespace

Result<Level> readLdtk(const ParsedJson& json, const FilePath& folder, const LoadOptions& options,
                       Reading& reading) {
    reading.format = FileFormat::Ldtk;
    const ParsedJson& definitions = memberOf(json, "defs");
    if (json.contains("layerInstances")) {
        // A level's own file lies in a folder that is named like the project, and beside that.
        std::error_code ignored;
        const FilePath own =
            std::filesystem::absolute(folder.empty() ? "." : folder, ignored).lexically_normal() /
            "";
        const FilePath file = own.parent_path().string() + ".ldtk";
        const auto text = readReferencedFile(file);
        const auto project = text ? parseJson(*text) : text.error();
        if (project) reading.files.push_back(file);
        return readLdtkLevel(json, project ? memberOf(*project, "defs") : definitions,
                             file.parent_path(), options, reading);
    }
    std::vector<const ParsedJson*> levels;
    const auto addLevels = [&](const ParsedJson& holder, const std::string& prefix) {
        for (const ParsedJson& level : itemsOf(memberOf(holder, "levels"))) {
            levels.push_back(&level);
            reading.levels.push_back(prefix + textOf(memberOf(level, "identifier")));
        }
    };
    addLevels(json, "");
    for (const ParsedJson& world : itemsOf(memberOf(json, "worlds")))
        addLevels(world, textOf(memberOf(world, "identifier")).substr(0, 200) + '/');
    const auto noteFile = [&](const ParsedJson& holder, const char* key) {
        if (const std::string file = textOf(memberOf(holder, key)); !file.empty())
            reading.files.push_back(referredFile(folder, file));
    };
    for (const ParsedJson* level : levels) {
        noteFile(*level, "externalRelPath");
        noteFile(*level, "bgRelPath");
    }
    for (const ParsedJson& tileset : itemsOf(memberOf(definitions, "tilesets")))
        noteFile(tileset, "relPath");
    if (levels.empty()) return Error{"the project has no level"};
    const auto chosen = chooseLevel(options, reading);
    if (!chosen) return chosen.error();

    const ParsedJson& level = *levels[*chosen];
    const std::string file = textOf(memberOf(level, "externalRelPath"));
    if (file.empty()) return readLdtkLevel(level, definitions, folder, options, reading);
    const auto text = readReferencedFile(referredFile(folder, file));
    const auto external = text ? parseJson(*text) : text.error();
    if (!external)
        return Error{concat("the level ", inQuotes(file), ": ", external.error().message)};
    return readLdtkLevel(*external, definitions, folder, options, reading);
}

} // namespace pathscope::app
