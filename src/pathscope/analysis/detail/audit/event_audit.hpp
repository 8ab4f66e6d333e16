#pragma once

#include "pathscope/analysis/detail/audit/audit_checks.hpp"
#include "pathscope/analysis/detail/audit/audit_rules.hpp"
#include "pathscope/analysis/detail/truth/query_truth.hpp"
#include "pathscope/base/detail/progress.hpp"

namespace pathscope::detail {

/// Follows a search's events, and reports what a correct one would not have done. Without `truth`,
/// H is not held against it. `pathCost` is that of a path that is whole and legal.
void auditEvents(const RecordedSearch& search, const AuditRules& rules, QueryTruth* truth,
                 std::optional<double> pathCost, FaultLog& log, const Progress& progress);

} // namespace pathscope::detail
