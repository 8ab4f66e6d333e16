#pragma once

#include "pathscope/analysis/detail/session/session_profile.hpp"
#include <span>
#include <vector>

namespace pathscope::detail {

/// Totals the rows by their waste, with a fix and a saving for each.
std::vector<Finding> findWaste(const SessionProfile& profile, double sharedGoalSaving);

} // namespace pathscope::detail
