#include "pathscope/analysis/detail/truth/shortest.hpp"

#include "pathscope/grid/detail/worlds/graph_data.hpp"
#include "pathscope/grid/detail/worlds/hex_geometry.hpp"
#include "pathscope/search/detail/heuristics/estimator.hpp"
#include "pathscope/search/detail/options/algorithm_limits.hpp"
#include "pathscope/search/detail/prepared.hpp"
#include <algorithm>
#include <numbers>

namespace pathscope::detail {

namespace {

/// The most that H can fall across a straight and across a diagonal step, in the user's costs.
struct Falls {
    double straight;
    double diagonal;
};

std::optional<Falls> fallsOf(const SearchOptions& options) {
    const double s = options.movement.straight;
    const double d = options.movement.hex == HexLayout::None ? options.movement.diagonal : s;
    switch (options.chosenHeuristic()) {
    case Heuristic::Hex:
    case Heuristic::Chebyshev: return Falls{s, s};
    case Heuristic::Manhattan: return Falls{s, 2 * s};
    case Heuristic::Euclidean: return Falls{s, std::numbers::sqrt2 * s};
    case Heuristic::Octile: return Falls{std::max(s, d - s), std::max(d, 2 * s - d)};
    default: return std::nullopt;
    }
}

/// The weight that the steps between neighbors allow, on ground of this cost.
double weightOnGround(const SearchOptions& options, double terrain) {
    const MovementRules& rules = options.movement;
    const auto falls = fallsOf(options);
    if (!falls) return 0;
    const auto cost = [&](double step) {
        return rules.terrainRule == TerrainRule::Added ? std::max(0.0, step + terrain - 1)
                                                       : step * terrain;
    };
    // In every layout, some steps between hexes change both x and y.
    const bool isHex = rules.hex != HexLayout::None;
    const double diagonal = rules.moves == Moves::Four && !isHex
                                ? kMaxWeight
                                : cost(isHex ? rules.straight : rules.diagonal) / falls->diagonal;
    return std::min({kMaxWeight, cost(rules.straight) / falls->straight, diagonal});
}

/// The most that a formula can fall from one cell to another.
double fallBetween(const SearchOptions& options, const GridData& grid, Cell from, Cell to) {
    const Heuristic heuristic = options.chosenHeuristic();
    if (const Graph* graph = grid.graph())
        return lengthOf(graph->nodeAt(to).at - graph->nodeAt(from).at,
                        metricOf(heuristic).value_or(Metric::Euclidean));
    const double straight = options.movement.straight;
    if (heuristic == Heuristic::Hex)
        return straight *
               HexGeometry{options.movement.hex, grid.coordinates(options.origin, options.offset)}
                   .distance(from, to);
    const double dx = std::abs(to.x - from.x);
    const double dy = std::abs(to.y - from.y);
    if (heuristic == Heuristic::Euclidean) return straight * lengthOf({dx, dy, 0});
    const Falls falls = fallsOf(options).value_or(Falls{});
    return falls.straight * std::abs(dx - dy) + falls.diagonal * std::min(dx, dy);
}

double weightWithoutEdges(const SearchOptions& options, const GridData& grid) {
    if (grid.graph() == nullptr) return weightOnGround(options, grid.summary().cheapest);
    const auto metric = metricOf(options.chosenHeuristic());
    if (!metric) return 0;
    // Costs that were written with six or seven digits miss the distance by a rounding error.
    const double least = grid.graph()->data().leastCostPerLength[static_cast<std::size_t>(*metric)];
    return std::abs(least - 1) < kTolerance ? 1 : std::min(kMaxWeight, least);
}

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

double consistentWeightOf(const SearchOptions& options, const GridData& grid) {
    if (options.chosenHeuristic() == Heuristic::Zero) return kMaxWeight;
    if (knowsTheMap(options.chosenHeuristic())) return 1;
    double weight = weightWithoutEdges(options, grid);
    const auto edges = placeEdges(grid, options);
    if (!edges) return 0;
    for (const PlacedEdge& edge : *edges)
        if (const double fall = fallBetween(options, grid, edge.from, edge.to);
            edge.cost && fall > 0)
            weight = std::min(weight, *edge.cost / fall);
    return weight;
}

} // namespace

double consistentWeightOnPlainGround(const SearchOptions& options) {
    if (options.chosenHeuristic() == Heuristic::Zero) return kMaxWeight;
    return knowsTheMap(options.chosenHeuristic()) ? 1 : weightOnGround(options, 1);
}

double provablyConsistentWeight(const SearchOptions& options, const GridData& grid) {
    return consistentWeightOf(withMapDefaults(options, grid), grid);
}

bool algorithmSeeksShortest(const SearchOptions& options, const GridData& grid) {
    if (options.algorithm == Algorithm::BreadthFirst) return costsAreAllEqual(options, grid);
    return options.algorithm != Algorithm::Greedy;
}

std::optional<double> guaranteedExcess(const SearchOptions& options, const GridData& grid) {
    const double safeWeight = provablyConsistentWeight(options, grid);
    if (options.stop != StopRule::Expanded || !algorithmSeeksShortest(options, grid) ||
        forgetsHeadings(options))
        return std::nullopt;
    if (options.weight <= safeWeight) return 0.0;
    // Weighted A* stays within its weight, even without reopening.
    if (options.algorithm != Algorithm::AStar || safeWeight == 0) return std::nullopt;
    return 100 * (options.weight / safeWeight - 1);
}

bool promisesShortestPath(const SearchOptions& options, const GridData& grid) {
    return guaranteedExcess(options, grid) == 0.0;
}

SearchOptions shortestPathOptions(const SearchOptions& options, const GridData& grid) {
    SearchOptions shortest = withMapDefaults(worldOf(options), grid);
    shortest.algorithm = Algorithm::AStar;
    const MovementRules& rules = options.movement;
    if (grid.graph() == nullptr && rules.hex == HexLayout::None &&
        rules.diagonal > 2 * rules.straight)
        shortest.heuristic = Heuristic::Manhattan;
    shortest.weight = provablyConsistentWeight(shortest, grid);
    // One link would weaken the formula everywhere.
    if (shortest.weight <
        0.9 * (grid.graph() != nullptr ? 1 : weightWithoutEdges(shortest, grid))) {
        shortest.heuristic = Heuristic::Links;
        shortest.weight = 1;
    }
    return shortest;
}

} // namespace pathscope::detail
