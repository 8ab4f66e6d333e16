#include "app/formats/world_rules.hpp"

#include "pathscope/base/detail/text.hpp"
#include "pathscope/search/detail/options/option_table.hpp"
#include "pathscope/search/detail/spaces/placed_edges.hpp"
#include "pathscope/workbench/detail/scene/carry_world.hpp"
#include "pathscope/workbench/detail/scene/reorient.hpp"
#include <utility>

namespace pathscope::app {

Result<void> reorientWorld(Scene& scene, Reorientation how) {
    if (!scene.world().hasGrid())
        return Error{concat(
            "--", kReorientationChoices[static_cast<std::size_t>(how)].name,
            " is for grids, and this map is a graph; --up chooses the side that it is seen from")};
    // Turning the map would drop such an edge without a word.
    if (const auto edges = placeEdges(scene.grid.data(), scene.onMap(scene.options)); !edges)
        return edges.error();
    reorient(scene, how);
    return {};
}

Settings worldSettings(const Scene& scene) {
    Settings settings;
    for (const OptionSpec& spec : optionTable()) {
        if (spec.group != OptionGroup::Layout && spec.group != OptionGroup::Edges) continue;
        if (std::string value = spec.get(scene.options); value != spec.get({}))
            settings.push_back({std::string(spec.name), std::move(value)});
    }
    return settings;
}

} // namespace pathscope::app
