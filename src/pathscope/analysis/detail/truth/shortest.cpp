#include "pathscope/analysis/detail/truth/shortest.hpp"

#include <numbers>

namespace pathscope::detail {

double provablyConsistentWeight(const SearchOptions& options, const TerrainSummary& terrain) {
    const double s = options.movement.straight;
    const double d = options.movement.diagonal;
    // The most that H can fall across a straight and across a diagonal step.
    double straightFall = s;
    double diagonalFall = s;
    switch (options.chosenHeuristic()) {
    case Heuristic::Zero: return kMaxWeight;
    case Heuristic::Landmarks:
    case Heuristic::Perfect: return 1;
    case Heuristic::Chebyshev: break;
    case Heuristic::Manhattan: diagonalFall = 2 * s; break;
    case Heuristic::Euclidean: diagonalFall = std::numbers::sqrt2 * s; break;
    case Heuristic::Octile:
        straightFall = std::max(s, d - s);
        diagonalFall = std::max(d, 2 * s - d);
        break;
    default: return 0;
    }
    const double onPlainGround = std::min(
        s / straightFall, options.movement.moves == Moves::Four ? kMaxWeight : d / diagonalFall);
    return std::min(kMaxWeight, onPlainGround * terrain.cheapest);
}

bool algorithmSeeksShortest(const SearchOptions& options, const TerrainSummary& terrain) {
    const MovementRules& rules = options.movement;
    if (options.algorithm == Algorithm::BreadthFirst)
        return terrain.cheapest >= terrain.costliest &&
               (rules.moves == Moves::Four || rules.diagonal == rules.straight);
    return options.algorithm != Algorithm::Greedy;
}

std::optional<double> guaranteedExcess(const SearchOptions& options,
                                       const TerrainSummary& terrain) {
    const double safeWeight = provablyConsistentWeight(options, terrain);
    if (options.stop != StopRule::Expanded || !algorithmSeeksShortest(options, terrain))
        return std::nullopt;
    if (options.weight <= safeWeight) return 0.0;
    // Weighted A* stays within its weight, even without reopening.
    if (options.algorithm != Algorithm::AStar || safeWeight == 0) return std::nullopt;
    return 100 * (options.weight / safeWeight - 1);
}

bool promisesShortestPath(const SearchOptions& options, const TerrainSummary& terrain) {
    return guaranteedExcess(options, terrain) == 0.0;
}

SearchOptions shortestPathOptions(const SearchOptions& options, const TerrainSummary& terrain) {
    SearchOptions shortest;
    shortest.movement = options.movement;
    shortest.origin = options.origin;
    shortest.agentSize = options.agentSize;
    if (options.movement.diagonal > 2 * options.movement.straight)
        shortest.heuristic = Heuristic::Manhattan;
    shortest.weight = provablyConsistentWeight(shortest, terrain);
    return shortest;
}

} // namespace pathscope::detail
