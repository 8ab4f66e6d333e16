#pragma once

#include "pathscope/analysis/detail/session/session_profile.hpp"

namespace pathscope::detail {

/// Gives the searches that have no waste yet the one that their own time shows, and notes those
/// that only a pause of the game made slow.
void markSlowSearches(SessionProfile& profile);

} // namespace pathscope::detail
