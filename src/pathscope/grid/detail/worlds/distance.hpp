#pragma once

#include "pathscope/grid/graph.hpp"
#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <numbers>

namespace pathscope::detail {

/// The formulas for a distance in space, in units of length.
enum class Metric : std::uint8_t { Octile, Manhattan, Chebyshev, Euclidean };
inline constexpr std::array kMetrics = {Metric::Octile, Metric::Manhattan, Metric::Chebyshev,
                                        Metric::Euclidean};

inline double lengthOf(GraphPoint offset) {
    return std::sqrt(offset.x * offset.x + offset.y * offset.y + offset.z * offset.z);
}

inline double lengthOf(GraphPoint offset, Metric metric) {
    if (metric == Metric::Euclidean) return lengthOf(offset);
    const double x = std::abs(offset.x);
    const double y = std::abs(offset.y);
    const double z = std::abs(offset.z);
    const double longest = std::max({x, y, z});
    if (metric != Metric::Octile) return metric == Metric::Manhattan ? x + y + z : longest;
    const double middle = std::max(std::min(x, y), std::min(std::max(x, y), z));
    return longest + (std::numbers::sqrt2 - 1) * middle +
           (std::numbers::sqrt3 - std::numbers::sqrt2) * std::min({x, y, z});
}

} // namespace pathscope::detail
