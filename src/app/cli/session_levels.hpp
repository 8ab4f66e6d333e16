#pragma once

#include "app/formats/document.hpp"
#include "pathscope/analysis/detail/session/session_profile.hpp"
#include <vector>

namespace pathscope::app {

/// The searches of a session that ran on one state of the map, under one set of rules.
struct SessionLevel {
    /// Their numbers in the session, in order.
    std::vector<std::uint32_t> searches;
};

/// Groups every `every`-th search. If `most` limits the levels, those that restrict a setting the
/// most come first, so that what holds on them holds on all. Then come those with the most
/// searches.
std::vector<SessionLevel> levelsOf(const SessionProfile& session, std::size_t every,
                                   std::size_t most);

/// The level's map and rules, with its searches as the scene's queries.
Document documentOf(const SessionProfile& session, const SessionLevel& level);

} // namespace pathscope::app
