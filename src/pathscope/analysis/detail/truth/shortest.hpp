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
double provablyConsistentWeight(const SearchOptions& options, const GridData& grid);
/// The same on a grid whose ground all costs 1 and that has no edges, which shows a fault of the
/// formula itself.
double consistentWeightOnPlainGround(const SearchOptions& options);

/// Whether the heuristic is worked out from the map, and so is safe at weight 1 on any.
constexpr bool knowsTheMap(Heuristic heuristic) {
    return heuristic == Heuristic::Landmarks || heuristic == Heuristic::Perfect ||
           heuristic == Heuristic::Links;
}

/// Whether the algorithm finds a shortest path when its heuristic is good. Theta* counts: its lines
/// are no longer than the shortest path along the grid.
bool algorithmSeeksShortest(const SearchOptions& options, const GridData& grid);
/// Whether a turn cost is charged with one state a cell, which can miss the cheapest path.
inline bool forgetsHeadings(const SearchOptions& options) {
    return options.movement.turnCost > 0 && options.turnState == TurnState::Cell;
}

/// The most, in percent, that any path on this ground can cost over the shortest, if that is known.
std::optional<double> guaranteedExcess(const SearchOptions& options, const GridData& grid);
bool promisesShortestPath(const SearchOptions& options, const GridData& grid);
/// The same world with the strongest heuristic that needs no table and keeps every path shortest.
SearchOptions shortestPathOptions(const SearchOptions& options, const GridData& grid);

} // namespace pathscope::detail
