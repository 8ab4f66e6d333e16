#include "app/formats/levels/ldtk.hpp"

namespace pathscope::app {

namespace {

Result<PlacedGrid> readLdtkLevel(const ParsedJson& level, const LoadOptions& options,
                                 Reading& reading) {
    std::vector<const ParsedJson*> layers;
    for (const ParsedJson& layer : itemsOf(memberOf(level, "layerInstances"))) {
        if (memberOf(layer, "__type") != "IntGrid") continue;
        layers.push_back(&layer);
        reading.layers.push_back(textOf(memberOf(layer, "__identifier")));
    }
    reading.level = textOf(memberOf(level, "identifier"));
    if (layers.empty())
        return Error{concat("the level ", inQuotes(reading.level), " has no IntGrid layer")};
    const auto chosen = chooseLayer(options, reading);
    if (!chosen) return chosen.error();

    const ParsedJson& layer = *layers[*chosen];
    reading.layer = reading.layers[*chosen];
    const std::int64_t width = integerOf(memberOf(layer, "__cWid")).value_or(0);
    const std::int64_t height = integerOf(memberOf(layer, "__cHei")).value_or(0);
    if (auto size = checkGridSize(width, height); !size) return size.error();
    const auto values = itemsOf(memberOf(layer, "intGridCsv"));
    if (std::ssize(values) != width * height ||
        !std::ranges::all_of(values, &ParsedJson::is_number))
        return Error{concat("layer ", inQuotes(reading.layer), ": intGridCsv does not hold ", width,
                            'x', height, " numbers")};
    reading.summary =
        concat("The LDtk level ", inQuotes(reading.level), ". Anything but 0 in the layer ",
               inQuotes(reading.layer), " is a wall.");
    const auto terrainAt = [&](Cell cell) {
        return values[static_cast<std::size_t>(cell.y * width + cell.x)] == 0 ? Terrain{}
                                                                              : Terrain::wall();
    };
    return PlacedGrid{makeGrid(static_cast<int>(width), static_cast<int>(height), terrainAt), {}};
}

} // namespace

Result<PlacedGrid> readLdtk(const ParsedJson& json, const FilePath& folder,
                            const LoadOptions& options, Reading& reading) {
    reading.format = FileFormat::Ldtk;
    if (json.contains("layerInstances")) return readLdtkLevel(json, options, reading);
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
    for (const ParsedJson& tileset : itemsOf(memberOf(memberOf(json, "defs"), "tilesets")))
        noteFile(tileset, "relPath");
    if (levels.empty()) return Error{"the project has no level"};
    const auto chosen = chooseLevel(options, reading);
    if (!chosen) return chosen.error();

    const ParsedJson& level = *levels[*chosen];
    const std::string file = textOf(memberOf(level, "externalRelPath"));
    if (file.empty()) return readLdtkLevel(level, options, reading);
    const auto text = readReferencedFile(referredFile(folder, file));
    const auto external = text ? parseJson(*text) : text.error();
    if (!external)
        return Error{concat("the level ", inQuotes(file), ": ", external.error().message)};
    return readLdtkLevel(*external, options, reading);
}

} // namespace pathscope::app
