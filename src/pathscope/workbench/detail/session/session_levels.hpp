#pragma once

#include "pathscope/analysis/detail/session/session_profile.hpp"
#include "pathscope/analysis/detail/tuning/tuning.hpp"
#include <vector>

namespace pathscope::detail {

/// The searches of a session that ran on one state of the map, under one set of rules.
struct SessionLevel {
    /// Their numbers in the session, in order.
    std::vector<std::uint32_t> searches;
};

/// Every setting is prepared on every level at once, so tuning takes no more than this.
inline constexpr std::size_t kMostTunedLevels = 64;

/// Groups every `every`-th search. If `most` limits the levels, those that restrict a setting the
/// most come first, so that what holds on them holds on all. Then come those with the most
/// searches.
std::vector<SessionLevel> levelsOf(const SessionProfile& session, std::size_t every,
                                   std::size_t most);

/// How many of the queries that levelsOf was asked for are not in its levels, and why. It is empty
/// if there are none.
std::string describeLeftOut(const SessionProfile& session, std::span<const SessionLevel> levels,
                            std::size_t every, std::size_t most);
/// The level's map and rules, with the queries of its searches.
TunedLevel contentsOf(const SessionProfile& session, const SessionLevel& level);

} // namespace pathscope::detail
