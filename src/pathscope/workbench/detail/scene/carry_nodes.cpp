#include "pathscope/workbench/detail/scene/carry_nodes.hpp"

#include "pathscope/search/detail/spaces/placed_edges.hpp"
#include "pathscope/search/detail/spaces/space_regions.hpp"
#include <optional>
#include <utility>

namespace pathscope::detail {

void carryNodes(Scene& scene, const Graph& before) {
    const Graph& graph = *scene.grid.graph();
    const auto carry = [&](Cell& cell) {
        const auto found =
            before.contains(cell) ? graph.find(before.nodeAt(cell).id) : std::nullopt;
        cell = found.value_or(Cell{});
        return found.has_value();
    };
    const auto keepIf = [](auto& items, const auto& isCarried) {
        for (auto& item : std::exchange(items, {}))
            if (isCarried(item)) items.push_back(std::move(item));
    };
    keepIf(scene.options.landmarkCells, carry);
    keepIf(scene.breakpoints, [&](Breakpoint& breakpoint) {
        return !breakpoint.isOnCell() || carry(breakpoint.cell);
    });
    keepIf(scene.queries, [&](ListedQuery& listed) {
        return carry(listed.query.start) && carry(listed.query.goal);
    });
    SearchOptions alone;
    keepIf(scene.options.edges, [&](const Edge& edge) {
        alone.edges = {edge};
        return static_cast<bool>(placeEdges(scene.grid.data(), alone));
    });

    const bool hasStart = carry(scene.start);
    const bool hasGoal = carry(scene.goal);
    if (hasStart && hasGoal) return;
    const Query query = suggestQuery(scene.grid, scene.onMap(scene.options));
    if (!hasStart) scene.start = query.start;
    if (!hasGoal) scene.goal = query.goal;
}

} // namespace pathscope::detail
