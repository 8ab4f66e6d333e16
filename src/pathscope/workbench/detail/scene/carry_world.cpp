#include "pathscope/workbench/detail/scene/carry_world.hpp"

#include "pathscope/base/detail/text.hpp"
#include "pathscope/grid/detail/worlds/hex_geometry.hpp"
#include "pathscope/search/detail/options/option_table.hpp"
#include "pathscope/workbench/detail/scene/edge_editor.hpp"
#include <algorithm>
#include <optional>
#include <vector>

namespace pathscope::detail {

namespace {

/// The layout in which the moved cells have the same neighbors, if there is one.
std::optional<HexLayout> layoutAfter(HexLayout layout, const CellMove& move) {
    using enum HexLayout;
    if (layout == None) return layout;
    const HexGeometry before{layout, move.before};
    for (const HexLayout tried : {layout, OddR, EvenR, OddQ, EvenQ}) {
        const HexGeometry after{tried, move.after};
        bool fits = true;
        for (const Cell cell : {Cell{0, 0}, Cell{1, 1}})
            for (std::size_t step = 0; step < kAxialSteps.size(); ++step)
                fits = fits && after.distance(move.cellAfter(cell),
                                              move.cellAfter(before.neighbor(cell, step))) == 1;
        if (fits) return tried;
    }
    return std::nullopt;
}

void carryOptions(SearchOptions& options, const Scene& scene, const CellMove& move,
                  WorldLosses& losses) {
    if (scene.world().hasGrid()) {
        const std::optional<HexLayout> layout = layoutAfter(options.movement.hex, move);
        options.movement.hex = layout.value_or(options.movement.hex);
        losses.neighbors = losses.neighbors || !layout;
        for (Edge& edge : options.edges)
            for (EdgeEnd* end : {&edge.from, &edge.to})
                if (end->cell)
                    *end = move.after.toUser(move.cellAfter(move.before.toGrid(*end->cell)));
    }
    SearchOptions placed = scene.onMap(options);
    placed.origin = move.after.origin;
    options.edges = EdgeEditor(scene.grid.data(), placed).edges();
    losses.edges += placed.edges.size() - options.edges.size();
}

void carryComparison(Settings& settings, const Scene& scene, const CellMove& move,
                     WorldLosses& losses) {
    for (Setting& setting : settings) {
        SearchOptions alone;
        if (!(namesEdges(setting) || setting.name == "hex") ||
            !setOption(alone, setting.name, setting.value))
            continue;
        carryOptions(alone, scene, move, losses);
        const bool isGone = setting.name == "edge" && alone.edges.empty();
        setting.value = isGone ? "" : optionValue(alone, namesEdges(setting) ? "edges" : "hex");
    }
    std::erase_if(settings, [](const Setting& setting) {
        return namesEdges(setting) && setting.value.empty();
    });
}

} // namespace

std::string WorldLosses::notice() const {
    std::vector<std::string> sentences;
    if (edges > 0)
        sentences.push_back(
            concat("Dropped ", countOf(edges, "edge"), " that had no place on the new map."));
    if (neighbors)
        sentences.emplace_back(
            "Axial coordinates cannot be mirrored, so the hexes now have other neighbors.");
    return join(sentences, " ");
}

bool hasOwnEdges(const Settings& comparison) { return std::ranges::any_of(comparison, namesEdges); }

WorldLosses carryWorld(Scene& scene, const CellMove& move) {
    WorldLosses losses;
    carryOptions(scene.options, scene, move, losses);
    for (Settings& comparison : scene.comparisons) carryComparison(comparison, scene, move, losses);
    return losses;
}

} // namespace pathscope::detail
