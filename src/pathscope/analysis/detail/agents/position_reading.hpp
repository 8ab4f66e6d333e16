#pragma once

#include "pathscope/analysis/detail/session/session_profile.hpp"

namespace pathscope::detail {

/// Works out what the session's positions mean, into its `positionShift`, and notes that and
/// whatever keeps them from being judged. Returns whether they can be.
bool readPositions(SessionProfile& session);

} // namespace pathscope::detail
