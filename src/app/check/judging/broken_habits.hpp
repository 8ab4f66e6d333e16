#pragma once

#include "app/check/judging/habits.hpp"
#include "pathscope/analysis/detail/audit/audit_result.hpp"
#include <optional>

namespace pathscope::app {

/// The audit forgives a path whatever might be a habit. A check knows the program's habits, so this
/// finds a fault that the audit of the path took for one.
std::optional<Finding> findBrokenHabit(const RecordedSearch& search, const Audit& audit,
                                       const Habits& habits);

} // namespace pathscope::app
