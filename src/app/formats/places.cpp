#include "app/formats/places.hpp"

#include "app/formats/levels/graph_json.hpp"
#include "app/formats/levels/json_grid.hpp"
#include "pathscope/base/detail/text.hpp"
#include "pathscope/grid/detail/text/cell_text.hpp"
#include <algorithm>
#include <vector>

namespace pathscope::app {

namespace {

bool listsLandmarks(const Setting& setting) {
    return setting.name == "landmark-cells" && lowercase(trim(setting.value)) != "auto";
}

} // namespace

Result<Cell> cellOnMap(const Scene& scene, std::string_view label, Cell user) {
    const Cell cell = scene.coordinates().toGrid(user);
    if (scene.grid.contains(cell)) return cell;
    return Error{concat(label, ' ', user, " is outside the map, which runs from ", scene.offset,
                        " to ",
                        scene.offset + Cell{scene.grid.width() - 1, scene.grid.height() - 1})};
}

Result<Cell> placeOnMap(const Scene& scene, std::string_view label, std::string_view text) {
    const auto cell = scene.world().parse(text);
    if (!cell) return Error{concat(label, ": ", cell.error().message)};
    return scene.world().contains(*cell)
               ? cell
               : cellOnMap(scene, label, scene.coordinates().toUser(*cell));
}

Result<Cell> placeFrom(const ParsedJson& object, const char* key, const Scene& scene) {
    if (scene.world().hasGrid()) {
        const auto cell = cellFrom(object, key);
        return cell ? cellOnMap(scene, key, *cell) : cell;
    }
    const auto place = asPlace(memberOf(object, key));
    if (!place || place->cell) return Error{concat('"', key, "\" is not the id of a node")};
    return placeOnMap(scene, key, place->id);
}

std::string placeText(const World& names, Cell gridCell) {
    std::string text = names(gridCell);
    std::ranges::replace_if(text, [](char c) { return static_cast<unsigned char>(c) < ' '; }, ' ');
    return shellWord(text);
}

Result<Settings> withIdsResolved(Settings settings, const Grid& grid) {
    if (grid.graph() == nullptr) return settings;
    const World names(grid.data(), {}, {});
    for (Setting& setting : settings) {
        if (!listsLandmarks(setting)) continue;
        const auto ids = grid.graph()->find(setting.value) ? std::vector{setting.value}
                                                           : splitWords(setting.value);
        if (!ids) return Error{"--landmark-cells: " + ids.error().message};
        Path cells;
        for (const std::string& id : *ids) {
            const auto cell = names.parse(id);
            if (!cell) return Error{"--landmark-cells: " + cell.error().message};
            cells.push_back(*cell);
        }
        setting.value = join(cells, " ");
    }
    return settings;
}

Settings withIdsShown(Settings settings, const Grid& grid) {
    const Graph* graph = grid.graph();
    for (Setting& setting : settings) {
        if (graph == nullptr || !listsLandmarks(setting)) continue;
        std::vector<std::string> ids;
        for (const std::string_view word : split(setting.value, " "))
            if (const auto cell = parseCell(word); cell && graph->contains(*cell))
                ids.push_back(shellWord(graph->nodeAt(*cell).id));
        setting.value = ids.empty() ? "auto" : join(ids, " ");
    }
    return settings;
}

} // namespace pathscope::app
