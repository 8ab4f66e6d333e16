#include "app/formats/document.hpp"

#include "app/formats/movingai_map.hpp"
#include "app/formats/scenario.hpp"
#include "pathscope/grid/detail/regions.hpp"

namespace pathscope::app {

namespace {

Document documentOf(TextMap map) {
    Document document;
    document.scene.grid = std::move(map.grid);
    document.scene.start = map.start.value_or(Cell{});
    document.scene.goal = map.goal.value_or(Cell{});
    document.hasStart = map.start.has_value();
    document.hasGoal = map.goal.has_value();
    return document;
}

Result<Document> readDocument(std::string_view bytes, const LoadOptions& options) {
    const auto text = asText(bytes);
    if (!text) return text.error();
    if (isMovingAiMap(*text)) {
        auto grid = readMovingAiMap(*text);
        if (!grid) return grid.error();
        return documentOf({*std::move(grid), {}, {}});
    }
    auto map = readTextMap(*text, options.text);
    if (!map) return map.error();
    return documentOf(*std::move(map));
}

} // namespace

Result<Cell> cellOnMap(const Scene& scene, std::string_view flag, Cell user) {
    const Cell cell = scene.coordinates().toGrid(user);
    if (scene.grid.contains(cell)) return cell;
    return Error{concat(flag, ' ', user, " is outside the map, which runs from ", scene.offset,
                        " to ",
                        scene.offset + Cell{scene.grid.width() - 1, scene.grid.height() - 1})};
}

Result<Document> loadMap(const FilePath& path, const LoadOptions& options) {
    const auto bytes = readFile(path);
    auto document = bytes ? readDocument(*bytes, options) : bytes.error();
    if (!document) return errorInFile(path, document.error());
    document->scene.name = path.filename().string();
    return document;
}

Result<Document> loadDocument(const FilePath& path, const LoadOptions& options) {
    if (!isScenarioFile(path)) return loadMap(path, options);
    const auto groups = loadScenario(path);
    auto document = groups ? loadScenarioMap(path, groups->front(), options) : groups.error();
    if (!document) return errorInFile(path, document.error());
    return document;
}

Result<void> applyOverrides(Document& document, const Overrides& overrides) {
    Scene& scene = document.scene;
    auto options = withSettings(scene.options, overrides.settings);
    if (!options) return options.error();
    scene.options = *std::move(options);

    for (const bool isStart : {true, false}) {
        const auto& given = isStart ? overrides.start : overrides.goal;
        if (!given) continue;
        const auto cell = cellOnMap(scene, isStart ? "--start" : "--goal", *given);
        if (!cell) return errorInFile(scene.name, cell.error());
        (isStart ? scene.start : scene.goal) = *cell;
        (isStart ? document.hasStart : document.hasGoal) = true;
    }
    return {};
}

void chooseMissingEndpoints(Document& document) {
    if (document.hasStart && document.hasGoal) return;
    Scene& scene = document.scene;
    const Query query = suggestQuery(scene.grid.data(), scene.options.movement);
    if (!std::exchange(document.hasStart, true)) scene.start = query.start;
    if (!std::exchange(document.hasGoal, true)) scene.goal = query.goal;
}

} // namespace pathscope::app
