#pragma once

#include "pathscope/analysis/detail/session/session_profile.hpp"

namespace pathscope::detail {

// What a play session looked like at one frame. On a grid, a point counts cells from the top left,
// and cell 3 reaches from 3 to 4. On a graph it is in the graph's space, at a height of 0.

const MapPeriod& mapAt(const SessionProfile& session, std::int64_t frame);

/// Where the agent was. It is empty before its first report, and soon after its last.
std::optional<GraphPoint> positionAt(const SessionProfile& session, const Agent& agent,
                                     std::int64_t frame);

/// Where the agent really went between two frames.
std::vector<GraphPoint> walkBetween(const SessionProfile& session, const Agent& agent,
                                    std::int64_t from, std::int64_t to);

/// The corners of the path that the game gave. It is empty if there was none.
std::vector<GraphPoint> routeOf(const SessionProfile& session, std::uint32_t search);

/// The position in `agent.searches` of its latest search at that frame.
std::optional<std::size_t> latestSearchAt(const SessionProfile& session, const Agent& agent,
                                          std::int64_t frame);

/// The frame at which the agent was done with the search at this position of its own: that of its
/// next search, of going idle, or of the last that is known of it.
std::int64_t endOfSearch(const SessionProfile& session, const Agent& agent, std::size_t position);

/// A short sentence about the agent or its search, such as "Its route costs 2.2 times the
/// shortest."
std::string describe(const SessionProfile& session, const Incident& incident);

} // namespace pathscope::detail
