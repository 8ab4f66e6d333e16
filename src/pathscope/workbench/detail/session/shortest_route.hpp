#pragma once

#include "pathscope/analysis/detail/session/session_profile.hpp"
#include "pathscope/base/detail/progress.hpp"
#include <vector>

namespace pathscope::detail {

/// The corners of the shortest route for one of a session's searches, placed as those of routeOf
/// are. `grid` is the map as that search had it. The result is empty unless the audit knew the
/// shortest cost, and this route has it.
std::vector<GraphPoint> shortestRouteOfRow(const SessionProfile& session, std::uint32_t search,
                                           const Grid& grid, const Progress& progress);

/// Where the middle of a place lies, among the points of a replay.
GraphPoint replayPointOf(const World& world, Cell cell);

/// Where the start or the goal of a search is, unless it is a node that the graph lacks.
std::optional<GraphPoint> pointOfEnd(const SessionProfile& profile, const SearchRow& row,
                                     Cell user);

} // namespace pathscope::detail
