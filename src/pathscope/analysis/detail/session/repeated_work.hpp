#pragma once

#include "pathscope/analysis/detail/session/session_profile.hpp"

namespace pathscope::detail {

// The wastes of searches whose answer others already had, or could have shared.

/// Marks the searches of an agent that stood on its own earlier path to that goal.
void markRepaths(SessionProfile& session);

/// Marks the searches that go to one goal at about the same time, and returns what one flow field
/// for each such group would save.
double markSharedGoals(SessionProfile& session);

} // namespace pathscope::detail
