#pragma once

#include "pathscope/search/detail/spaces/space.hpp"
#include "pathscope/search/options.hpp"

namespace pathscope::detail {

struct Prepared;

/// Judges one leg of a path as this algorithm may take it: a straight line for Theta*, a run of
/// steps for jump point search, and a single step for the others.
Judgment judgeLeg(const Prepared& map, Algorithm algorithm, NodeId from, Cell to);

/// The cost from the first cell of a path to each of its cells. A leg that is not legal, as a
/// faulty or a smoothed path may have, counts as a straight line on plain ground.
std::vector<Fixed> totalsAlong(const Prepared& map, Algorithm algorithm,
                               std::span<const Cell> path);

} // namespace pathscope::detail
