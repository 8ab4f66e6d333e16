#include "pathscope/workbench/detail/scene/carry_world.hpp"

#include "pathscope/base/detail/text.hpp"
#include "pathscope/grid/detail/worlds/hex_geometry.hpp"
#include "pathscope/search/detail/options/option_table.hpp"
#include "pathscope/search/detail/spaces/space_regions.hpp"
#include "pathscope/workbench/detail/scene/edge_editor.hpp"
#include <algorithm>
#include <optional>
#include <utility>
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

/// Rewrites the layout and the edges of a grid. Returns false if no layout keeps the neighbors.
bool renumber(SearchOptions& options, const CellMove& move) {
    const std::optional<HexLayout> layout = layoutAfter(options.movement.hex, move);
    options.movement.hex = layout.value_or(options.movement.hex);
    for (Edge& edge : options.edges)
        for (EdgeEnd* end : {&edge.from, &edge.to})
            if (end->cell) *end = move.after.toUser(move.cellAfter(move.before.toGrid(*end->cell)));
    return layout.has_value();
}

void carryOptions(SearchOptions& options, const Scene& scene, const CellMove& move,
                  WorldLosses& losses) {
    if (scene.world().hasGrid() && !renumber(options, move)) losses.neighbors = true;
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

SearchOptions optionsFromOrigin(const Scene& scene, Origin origin) {
    SearchOptions options = scene.options;
    if (std::exchange(options.origin, origin) != origin && scene.world().hasGrid())
        renumber(options, {scene.coordinates(), scene.grid.data().coordinates(origin, scene.offset),
                           std::identity{}});
    return options;
}

WorldLosses carryToNewMap(Scene& scene, const World& before) {
    const World after = scene.world();
    const bool areGrids = before.hasGrid() && after.hasGrid();
    // A cell keeps its distance from the map's first cell, and a node its id. A grid and a graph
    // have no places in common.
    const auto cellAfter = [&](Cell cell) {
        constexpr Cell kGone{-1, -1};
        if (areGrids) return cell + before.coordinates().offset - after.coordinates().offset;
        if (before.hasGrid() != after.hasGrid() || !before.contains(cell)) return kGone;
        const auto found = after.find(before.placeOf(cell));
        return found ? *found : kGone;
    };
    const auto carry = [&](Cell& cell) { return after.contains(cell = cellAfter(cell)); };
    const auto keepIf = [](auto& items, const auto& isCarried) {
        for (auto& item : std::exchange(items, {}))
            if (isCarried(item)) items.push_back(std::move(item));
    };
    keepIf(scene.breakpoints, [&](Breakpoint& breakpoint) {
        return !breakpoint.isOnCell() || carry(breakpoint.cell);
    });
    keepIf(scene.queries, [&](ListedQuery& listed) {
        return !listed.isMarked && carry(listed.query.start) && carry(listed.query.goal);
    });
    if (!areGrids) keepIf(scene.options.landmarkCells, carry);
    if (before.hasGrid() != after.hasGrid()) {
        scene.options.edges.clear();
        fitOptionsToMap(scene.options, scene.grid);
    }
    const WorldLosses losses =
        carryWorld(scene, {before.coordinates(), after.coordinates(), cellAfter});

    for (const auto& [end, suggested] :
         {std::pair(&scene.start, &Query::start), {&scene.goal, &Query::goal}}) {
        if (carry(*end)) continue;
        *end = areGrids ? scene.grid.data().nearestTo(*end)
                        : suggestQuery(scene.grid, scene.onMap(scene.options)).*suggested;
    }
    return losses;
}

WorldLosses carryWorld(Scene& scene, const CellMove& move) {
    WorldLosses losses;
    carryOptions(scene.options, scene, move, losses);
    for (Settings& comparison : scene.comparisons) carryComparison(comparison, scene, move, losses);
    return losses;
}

} // namespace pathscope::detail
