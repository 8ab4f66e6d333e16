#pragma once

// Which heuristics are safe on a map, worked out from its costs alone and without a search.

#include "pathscope/grid/detail/grid_data.hpp"
#include "pathscope/search/options.hpp"

namespace pathscope::detail {

/// Costs that differ by less than this share count as equal.
inline constexpr double kTolerance = 1e-6;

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

/// Fills in the default heuristic: the usual formula for this world if it cannot overestimate, and
/// otherwise the one that knows the cheapest terrain and the links.
SearchOptions withMapDefaults(SearchOptions options, const GridData& grid);
/// The usual formula for a world, whether or not it is safe on this map.
Heuristic usualFormula(const MovementRules& rules, const GridData& grid);

/// The same world with the strongest heuristic that needs no table and keeps every path shortest.
SearchOptions shortestPathOptions(const SearchOptions& options, const GridData& grid);

} // namespace pathscope::detail
