#include "pathscope/analysis/detail/truth/shortest.hpp"

#include "pathscope/grid/detail/worlds/graph_data.hpp"
#include "pathscope/search/detail/prepared.hpp"
#include <algorithm>

namespace pathscope::detail {

namespace {

bool costsAreAllEqual(const SearchOptions& options, const GridData& grid) {
    const MovementRules& rules = options.movement;
    if (rules.turnCost > 0 ||
        std::ranges::any_of(options.edges, [](const Edge& edge) { return edge.cost.has_value(); }))
        return false;
    if (const Graph* graph = grid.graph())
        return graph->data().cheapestCost == graph->data().costliestCost;
    const TerrainSummary terrain = grid.summary();
    return terrain.cheapest >= terrain.costliest &&
           (rules.moves == Moves::Four || rules.hex != HexLayout::None ||
            rules.diagonal == rules.straight);
}

} // namespace

bool algorithmSeeksShortest(const SearchOptions& options, const GridData& grid) {
    if (options.algorithm == Algorithm::BreadthFirst) return costsAreAllEqual(options, grid);
    return options.algorithm != Algorithm::Greedy;
}

std::optional<double> guaranteedExcess(const SearchOptions& options, const GridData& grid) {
    const double safeWeight = provablyConsistentWeight(options, grid);
    if (options.stop != StopRule::Expanded || !algorithmSeeksShortest(options, grid) ||
        forgetsHeadings(options))
        return std::nullopt;
    if (options.weight <= safeWeight * (1 + 1e-12)) return 0.0;
    // Weighted A* stays within its weight, even without reopening.
    if (options.algorithm != Algorithm::AStar || safeWeight == 0) return std::nullopt;
    return 100 * (options.weight / safeWeight - 1);
}

std::optional<double> costOfRoute(const Prepared& map, std::span<const Cell> route) {
    if (route.empty() || !map.grid->isFree(route.front())) return std::nullopt;
    NodeId node = map.space->nodeAt(route.front());
    Fixed cost = 0;
    for (const Cell cell : route.subspan(1)) {
        const Judgment step = map.space->judge(node, cell);
        if (!step) return std::nullopt;
        node = step.arc.node;
        cost += step.arc.cost;
    }
    return map.scale.toCost(cost);
}

bool promisesShortestPath(const SearchOptions& options, const GridData& grid) {
    return guaranteedExcess(options, grid) == 0.0;
}

} // namespace pathscope::detail
