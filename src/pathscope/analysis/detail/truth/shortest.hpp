#pragma once

#include "pathscope/grid/detail/grid_data.hpp"
#include "pathscope/search/options.hpp"

#include "pathscope/search/detail/heuristics/safe_heuristic.hpp"
#include <cmath>
#include <span>

namespace pathscope::detail {

/// How much more `cost` is than `shortest`, in percent. It is 0 within the tolerance.
constexpr double excessOver(double cost, double shortest) {
    return cost > shortest * (1 + kTolerance) ? 100 * (cost / shortest - 1) : 0;
}

/// Rounds a weight down to three decimals, by which a search multiplies exactly.
inline double roundWeightDown(double weight) {
    return std::floor(std::min(weight, kMaxWeight) * 1000 + 1e-6) / 1000;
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

struct Prepared;
/// What a route of single steps costs, in grid coordinates. Returns nothing unless all are legal.
std::optional<double> costOfRoute(const Prepared& map, std::span<const Cell> route);

} // namespace pathscope::detail
