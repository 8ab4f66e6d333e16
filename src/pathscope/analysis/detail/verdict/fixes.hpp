#pragma once

#include "pathscope/analysis/detail/verdict/diagnosis.hpp"
#include <vector>

namespace pathscope::detail {

/// Switches to the strongest closed-form heuristic that is safe for every goal.
Fix safeHeuristicFix(const Diagnosis& diagnosis);
/// Keeps the heuristic, at the largest weight that is safe for this goal.
std::optional<Fix> safeWeightFix(const Diagnosis& diagnosis);
/// The first of those two, and the second if H overestimates and that fix is another.
std::vector<Fix> heuristicFixes(const Diagnosis& diagnosis);

/// A fix that sets the wanted options, and whatever else a shortest path needs.
Fix fixWith(const Diagnosis& diagnosis, std::string label, const SearchOptions& wanted);

} // namespace pathscope::detail
