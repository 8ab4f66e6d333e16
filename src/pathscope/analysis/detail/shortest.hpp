#pragma once

#include "pathscope/grid/detail/grid_data.hpp"
#include "pathscope/search/options.hpp"

namespace pathscope::detail {

/// Costs that differ by less than this share count as equal.
inline constexpr double kTolerance = 1e-6;

/// In percent, and 0 within the tolerance.
constexpr double excessOver(double cost, double shortest) {
    return cost > shortest * (1 + kTolerance) ? 100 * (cost / shortest - 1) : 0;
}

/// The greatest weight at which the heuristic is consistent wherever the walls and the goal are.
double provablyConsistentWeight(const SearchOptions& options, const TerrainSummary& terrain);
bool promisesShortestPath(const SearchOptions& options, const TerrainSummary& terrain);
/// The same movement rules with the strongest closed-form heuristic that keeps every path shortest.
SearchOptions shortestPathOptions(const SearchOptions& options, const TerrainSummary& terrain);

} // namespace pathscope::detail
