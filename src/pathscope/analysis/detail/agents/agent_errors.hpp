#pragma once

#include "pathscope/analysis/detail/agents/episode.hpp"

namespace pathscope::detail {

/// Holds each agent's track against its paths and the map, and returns what went wrong, without its
/// effects. It also works out the session's `positionShift`, and adds notes.
std::vector<Episode> findAgentErrors(SessionProfile& session);

} // namespace pathscope::detail
