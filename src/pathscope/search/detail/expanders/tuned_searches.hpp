#pragma once

#include "pathscope/search/detail/open_lists/level_plan.hpp"
#include "pathscope/search/detail/search_state.hpp"
#include "pathscope/search/status.hpp"
#include <cstdint>
#include <optional>

namespace pathscope::detail {

// A* and Dijkstra's algorithm have tuned expanders for hexes and graphs without edges or turn
// costs. These give exactly the events of SpaceExpander.

struct Prepared;
struct SearchState;

bool hasTunedWorld(const Prepared& map);
/// Returns a plan if the map is one of hexes that a LevelQueue suits.
std::optional<LevelPlan> planHexLevels(const Prepared& map);
/// Runs the loop on a map for which hasTunedWorld holds.
Status resumeInTunedWorld(SearchState& state, std::uint64_t budget);

/// Runs A*, Dijkstra's algorithm or jump point search on plain squares, with the expander that
/// suits the heuristic, the ground and the open list.
Status resumeOnSquares(SearchState& state, std::uint64_t budget);

/// Runs the loop for jump point search with landmarks.
Status resumeByCorners(SearchState& state, std::uint64_t budget);

} // namespace pathscope::detail
