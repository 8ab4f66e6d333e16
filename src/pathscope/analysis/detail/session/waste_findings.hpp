#pragma once

#include "pathscope/analysis/detail/session/session_profile.hpp"
#include <span>
#include <vector>

namespace pathscope::detail {

/// What one search outward from their goal would save of these searches' time, which share that
/// goal and a frame.
double flowFieldSaving(const SessionProfile& profile, std::span<const std::uint32_t> group);

/// Totals the rows by their waste, with a fix and a saving for each.
std::vector<Finding> findWaste(const SessionProfile& profile, double sharedGoalSaving);

} // namespace pathscope::detail
