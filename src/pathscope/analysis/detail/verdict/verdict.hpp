#pragma once

#include "pathscope/analysis/detail/verdict/inquiry.hpp"
#include <vector>

namespace pathscope::detail {

/// Turns a diagnosis's figures into causes, each with its fixes.
std::vector<Finding> findCauses(const Inquiry& inquiry);

} // namespace pathscope::detail
