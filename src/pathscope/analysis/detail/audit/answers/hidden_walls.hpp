#pragma once

#include "pathscope/analysis/detail/audit/answers/belief_tester.hpp"
#include <span>

namespace pathscope::detail {

using Answers = std::span<const Answer* const>;

/// Any answer is right on some map, so only this many cells may be taken to differ.
inline constexpr std::size_t kMostDifferingCells = 12;

/// How many of the answers the belief explains. The same query counts once.
std::size_t countExplained(BeliefTester& tester, const Belief& belief, Answers answers);

/// Looks for a few free cells that, as walls, would make these detours or missed routes right. No
/// more than `mostCrossings` paths may have crossed one.
///
/// Every route that beats an answer must meet such a wall. So the shortest routes vote for their
/// cells, the winner becomes a wall, and the routes are found again, until none beats its answer.
/// Walls that several answers do not need are then dropped.
Belief findHiddenWalls(BeliefTester& tester, Answers sample, std::size_t mostCrossings);

} // namespace pathscope::detail
