#include "pathscope/workbench/detail/preset_caveats.hpp"

#include "pathscope/base/detail/flag_advice.hpp"
#include "pathscope/base/detail/text.hpp"
#include "pathscope/search/detail/options/settings.hpp"

namespace pathscope::detail {

namespace {

/// Whether the map is numbers, in which 1 was read as free ground.
bool readsOneAsGround(const Scene& scene, const SearchOptions& options) {
    if (!scene.tiles || scene.tiles->isSwapped || !options.tiles.table.empty()) return false;
    const std::vector<TileType>& types = scene.tiles->types;
    return std::ranges::all_of(
               types, [](const TileType& type) { return type.line > 0 && type.name != "#"; }) &&
           std::ranges::any_of(types, [](const TileType& type) {
               return (type.name == "1" && type.usual == Terrain{}) ||
                      (type.name == "0" && type.usual == Terrain::wall());
           });
}

} // namespace

std::string_view presetInUse(const SearchOptions& options, const Settings& typed) {
    for (const Setting& setting : typed)
        if (const auto index = findChoice(presetChoices(), setting.value);
            index && setting.name == "preset")
            return presetChoices()[*index].name;
    const Choice* preset = matchingPreset(options);
    return preset != nullptr ? preset->name : "";
}

std::string presetCaveatsOnMap(const Scene& scene, const SearchOptions& options,
                               std::string_view preset) {
    const bool isJs = preset == "pathfinding-js";
    const bool isPython = preset == "python-pathfinding";

    std::vector<std::string> sentences;
    if (isJs && readsOneAsGround(scene, options))
        sentences.emplace_back("PathFinding.js differs: it reads 1 as a wall and 0 as free, and "
                               "here 0 is the wall. " +
                               flagAdvice("--wall 1", "\"Wall is\" 1") +
                               " reads the map as it does.");
    else if (isJs && !scene.grid.data().summary().isUniform())
        sentences.emplace_back("PathFinding.js differs: it has no terrain costs.");
    if (isPython && scene.grid.data().summary().cheapest < 1 && options.weight == 1)
        sentences.push_back(concat(
            "python-pathfinding differs: it scales H by the map's least cost, and so may find "
            "a cheaper path. ",
            flagAdvice("--weight ", "A weight of "),
            formatExact(scene.grid.data().summary().cheapest), " does the same."));
    return join(sentences, " ");
}

std::string presetCaveats(const Scene& scene, const SearchOptions& options,
                          std::string_view preset) {
    std::string text = presetCaveatsOnMap(scene, options, preset);
    if ((preset == "pathfinding-js" || preset == "python-pathfinding" || preset == "libtcod") &&
        !scene.grid.isFree(scene.start))
        text += concat(' ', preset == "pathfinding-js" ? "PathFinding.js" : preset,
                       " differs: it walks out of a blocked start, where pathscope gives no path.");
    if (preset == "godot" && options.partial)
        text +=
            " Godot differs: its partial path ends at the cell that its own heuristic puts nearest "
            "the goal, which may not be the cell that pathscope picks.";
    return std::string(trim(text));
}

} // namespace pathscope::detail
