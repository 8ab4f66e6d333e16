#pragma once

#include "pathscope/base/detail/text.hpp"
#include <string>

namespace pathscope::detail {

/// Writes a percentage with so many decimals, or with two digits where those would show it as 0.
inline std::string formatPercent(double percent, int decimals) {
    const std::string rounded = formatNumber(percent, decimals);
    return (percent > 0 && rounded == "0" ? formatDigits(percent, 2) : rounded) + '%';
}

} // namespace pathscope::detail
