#pragma once

#include "pathscope/analysis/detail/session/session_errors.hpp"
#include "pathscope/analysis/detail/session/session_profile.hpp"
#include <limits>

namespace pathscope::detail {

// What a play session looked like at one frame. On a grid, a point counts cells from the top left,
// and cell 3 reaches from 3 to 4. On a graph it is in the graph's space, at a height of 0.

/// A recorder writes a standing agent at least this often.
inline constexpr std::int64_t kLongestSilence = 60;

/// A frame that is later than any.
inline constexpr std::int64_t kNoEnd = std::numeric_limits<std::int64_t>::max();

/// The session must have a search.
const MapPeriod& mapAt(const SessionProfile& session, std::int64_t frame);

/// Where the agent was. It is empty before its first report, and soon after its last.
std::optional<GraphPoint> positionAt(const SessionProfile& session, const Agent& agent,
                                     std::int64_t frame);

/// A report, and the agent's position, in the trace's own numbers divided by the width of a cell.
FlatPoint inCells(const SessionProfile& session, const TrackPoint& report);
/// A report as a point of the replay.
GraphPoint pointOnMap(const SessionProfile& session, const TrackPoint& report);
std::optional<FlatPoint> cellPositionAt(const SessionProfile& session, const Agent& agent,
                                        std::int64_t frame);

/// Where the agent really went between two frames.
std::vector<GraphPoint> walkBetween(const SessionProfile& session, const Agent& agent,
                                    std::int64_t from, std::int64_t to);

/// The corners of the path that the game gave. It is empty if there was none.
std::vector<GraphPoint> routeOf(const SessionProfile& session, std::uint32_t search);

/// The position in `agent.searches` of its latest search at that frame.
std::optional<std::size_t> latestSearchAt(const SessionProfile& session, const Agent& agent,
                                          std::int64_t frame);

/// The frame from which the agent no longer has to follow a search's path, because it went idle or
/// the level ended. That may be kNoEnd.
std::int64_t releaseOf(const SessionProfile& session, const Agent& agent, std::uint32_t search);

/// The frame at which the agent was done with the search at this position of its own: that of its
/// next search, of going idle, or of the last that is known of it.
std::int64_t endOfSearch(const SessionProfile& session, const Agent& agent, std::size_t position);

} // namespace pathscope::detail
