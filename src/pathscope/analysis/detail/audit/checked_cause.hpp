#pragma once

#include "pathscope/analysis/detail/audit/audit_result.hpp"

namespace pathscope::detail {

/// Puts first what a check found out about this search, with the audit's own errors as its effects.
void addCheckedCause(const RecordedSearch& search, Audit& audit);

} // namespace pathscope::detail
