#pragma once

#include "pathscope/grid/cell.hpp"
#include "pathscope/grid/detail/regions.hpp"
#include "pathscope/search/detail/spaces/true_costs.hpp"

namespace pathscope::detail {

struct Prepared;

/// Of the shortest paths on squares or hexes, one with the fewest turns. It is empty if there is no
/// path. `truth` is a flood from the goal or was aimed at this query, and need not be settled.
Path fewestTurnsPath(const Prepared& map, const TrueCosts& truth, Query query);

} // namespace pathscope::detail
