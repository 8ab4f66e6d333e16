#pragma once

#include "pathscope/analysis/detail/agents/episode.hpp"

namespace pathscope::detail {

// The checks of one agent. Each adds what it sees to `episodes`.

/// Holds the agent's track against each of its paths: start-mismatch, left-path, stuck, and
/// path-blocked where it stops at the wall. Returns how many of its starts could be checked.
std::size_t checkFollowing(const WatchedAgent& watched, std::vector<Episode>& episodes);

/// inside-wall, and path-blocked where it walks into the wall. Returns false if walls keep
/// appearing under the agent, as in a game that marks the cells of its units.
bool checkWalls(const WatchedAgent& watched, std::vector<Episode>& episodes);

void checkOscillation(const WatchedAgent& watched, std::vector<Episode>& episodes);

/// For an agent without positions: a wall was put on its last path while it may have been on it.
std::optional<Episode> findOutlivedPath(const SessionProfile& session, const Agent& agent);

/// Drops the episodes that other agents, taking turns or a pause of the game explain.
void excuseWaiting(SessionProfile& session, std::vector<Episode>& episodes);

} // namespace pathscope::detail
