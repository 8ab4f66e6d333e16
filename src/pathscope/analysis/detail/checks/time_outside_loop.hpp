#pragma once

#include <algorithm>
#include <cstdint>

namespace pathscope::detail {

/// Even a script that prints every event takes no more milliseconds than this for a usual
/// expansion.
inline constexpr double kSlowestExpansionTime = 0.02;

/// Whether a search took over a millisecond, and over ten times what its expansions explain at
/// `expansionTime` milliseconds each.
constexpr bool spendsTimeOutsideLoop(double milliseconds, std::uint64_t expansions,
                                     double expansionTime = kSlowestExpansionTime) {
    return expansions > 0 &&
           milliseconds >
               std::max(1.0, 10 * expansionTime * static_cast<double>(expansions)) * (1 + 1e-9);
}

} // namespace pathscope::detail
