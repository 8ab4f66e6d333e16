#pragma once

#include "pathscope/analysis/detail/audit/model/trace_memory.hpp"
#include "pathscope/analysis/detail/audit/symptoms/examination.hpp"
#include <string>
#include <vector>

namespace pathscope::detail {

/// Fits H to the search's own values and, where they agree, to those of the whole trace.
void fitSearchHeuristic(Examination& exam);

SearchModel modelOf(const Examination& exam);

/// Names the rules that differ from the declared ones, as a header would state them.
std::string describeOtherRules(const MovementRules& declared, const MovementRules& other);

/// Takes the examination's findings, in the order of a report. Each cause gets the settings of the
/// same search without it.
std::vector<Finding> rankedFindings(Examination& exam, const SearchModel& model);

} // namespace pathscope::detail
