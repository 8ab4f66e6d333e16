#include "pathscope/search/detail/heuristics/safe_heuristic.hpp"

#include "pathscope/grid/detail/worlds/graph_data.hpp"
#include "pathscope/grid/detail/worlds/hex_geometry.hpp"
#include "pathscope/search/detail/heuristics/estimator.hpp"
#include "pathscope/search/detail/prepared.hpp"
#include <algorithm>
#include <cmath>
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
double fallBetween(const SearchOptions& options, const World& world, Cell from, Cell to) {
    const Heuristic heuristic = options.chosenHeuristic();
    if (!world.hasGrid())
        return lengthOf(world.positionOf(to) - world.positionOf(from),
                        metricOf(heuristic).value_or(Metric::Euclidean));
    const double straight = options.movement.straight;
    if (heuristic == Heuristic::Hex)
        return straight * HexGeometry{options.movement.hex, world.coordinates()}.distance(from, to);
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

double consistentWeightOf(const SearchOptions& options, const GridData& grid) {
    if (options.chosenHeuristic() == Heuristic::Zero) return kMaxWeight;
    if (knowsTheMap(options.chosenHeuristic())) return 1;
    double weight = weightWithoutEdges(options, grid);
    const auto edges = placeEdges(grid, options);
    if (!edges) return 0;
    const World world = worldOn(grid, options);
    for (const PlacedEdge& edge : *edges)
        if (const double fall = fallBetween(options, world, edge.from, edge.to);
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

Heuristic usualFormula(const MovementRules& rules, const GridData& grid) {
    if (grid.graph() != nullptr) return Heuristic::Euclidean;
    SearchOptions plain;
    plain.movement = rules;
    return plain.namedHeuristic();
}

SearchOptions withMapDefaults(SearchOptions options, const GridData& grid) {
    options.mapDefault.reset();
    if (const Heuristic usual = usualFormula(options.movement, grid); usual == Heuristic::Euclidean)
        options.mapDefault = usual;
    if (options.heuristic || options.customHeuristic || !options.usesHeuristic()) return options;
    if (consistentWeightOf(options, grid) < 1 - 1e-12) options.mapDefault = Heuristic::Links;
    return options;
}

SearchOptions shortestPathOptions(const SearchOptions& options, const GridData& grid) {
    SearchOptions shortest = worldOf(options);
    shortest.algorithm = Algorithm::AStar;
    const World world = worldOn(grid, options);
    const MovementRules& rules = options.movement;
    const bool shunsDiagonals = world.hasSquares() && rules.diagonal > 2 * rules.straight;
    shortest.heuristic = shunsDiagonals ? Heuristic::Manhattan : usualFormula(rules, grid);
    shortest.weight = consistentWeightOf(shortest, grid);
    // One link would weaken the formula everywhere.
    if (shortest.weight < 0.9 * (world.hasGrid() ? weightWithoutEdges(shortest, grid) : 1)) {
        shortest.heuristic = Heuristic::Links;
        shortest.weight = 1;
    }
    return shortest;
}

} // namespace pathscope::detail
