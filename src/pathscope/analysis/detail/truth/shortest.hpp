#pragma once

#include "pathscope/grid/detail/grid_data.hpp"
#include "pathscope/search/options.hpp"

#include <cmath>

namespace pathscope::detail {

/// Costs that differ by less than this share count as equal.
inline constexpr double kTolerance = 1e-6;

/// How much more `cost` is than `shortest`, in percent. It is 0 within the tolerance.
constexpr double excessOver(double cost, double shortest) {
    return cost > shortest * (1 + kTolerance) ? 100 * (cost / shortest - 1) : 0;
}

/// Rounds a weight down to three decimals, by which a search multiplies exactly.
inline double roundWeightDown(double weight) {
    return std::floor(std::min(weight, kMaxWeight) * 1000 + 1e-6) / 1000;
}

/// The greatest weight at which the heuristic is consistent wherever the walls and the goal are.
double provablyConsistentWeight(const SearchOptions& options, const TerrainSummary& terrain);
/// Whether the algorithm finds a shortest path when its heuristic is good. Theta* counts: its lines
/// are no longer than the shortest path along the grid.
bool algorithmSeeksShortest(const SearchOptions& options, const TerrainSummary& terrain);
/// The most, in percent, that any path on this ground can cost over the shortest, if that is known.
std::optional<double> guaranteedExcess(const SearchOptions& options, const TerrainSummary& terrain);
bool promisesShortestPath(const SearchOptions& options, const TerrainSummary& terrain);
/// The same movement rules with the strongest closed-form heuristic that keeps every path shortest.
SearchOptions shortestPathOptions(const SearchOptions& options, const TerrainSummary& terrain);

} // namespace pathscope::detail
