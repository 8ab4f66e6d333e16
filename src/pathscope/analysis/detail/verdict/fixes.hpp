#pragma once

#include "pathscope/analysis/detail/verdict/diagnosis.hpp"
#include <vector>

namespace pathscope::detail {

/// The changes of settings that remove a finding about pathscope's own search.
std::vector<Fix> fixesFor(const Diagnosis& diagnosis, const Finding& finding);

/// A fix that sets the wanted options, and whatever else a shortest path needs.
Fix fixWith(const Diagnosis& diagnosis, std::string label, const SearchOptions& wanted);

} // namespace pathscope::detail
