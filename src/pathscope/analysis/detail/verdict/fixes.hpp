#pragma once

#include "pathscope/analysis/detail/verdict/diagnosis.hpp"

namespace pathscope::detail {

/// Switches to the strongest closed-form heuristic that is safe for every goal.
Fix safeHeuristicFix(const Diagnosis& diagnosis);
/// Keeps the heuristic, at the largest weight that is safe for this goal.
std::optional<Fix> safeWeightFix(const Diagnosis& diagnosis);
/// A fix that sets the wanted options, and whatever else a shortest path needs.
Fix fixWith(const Diagnosis& diagnosis, std::string label, const SearchOptions& wanted);

} // namespace pathscope::detail
