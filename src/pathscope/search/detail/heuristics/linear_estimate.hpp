#pragma once

#include "pathscope/search/detail/cost_scale.hpp"
#include "pathscope/search/options.hpp"

#include <algorithm>
#include <cstdlib>
#include <optional>

namespace pathscope::detail {

/// Octile, Manhattan, Chebyshev and zero: a price for each of the two offsets to the goal.
struct LinearEstimate {
    Fixed perLong = 0;
    Fixed perShort = 0;
    Cell goal = {};

    /// Returns nothing for the other heuristics.
    static std::optional<LinearEstimate> of(Heuristic heuristic, const CostScale& scale,
                                            double weight) {
        const Fixed straight = roundToFixed(weight * static_cast<double>(scale.straight()));
        const Fixed diagonal = roundToFixed(weight * static_cast<double>(scale.diagonal()));
        switch (heuristic) {
        case Heuristic::Octile: return LinearEstimate{straight, diagonal - straight};
        case Heuristic::Manhattan: return LinearEstimate{straight, straight};
        case Heuristic::Chebyshev: return LinearEstimate{straight, 0};
        case Heuristic::Zero: return LinearEstimate{};
        default: return std::nullopt;
        }
    }

    Fixed operator()(Cell cell) const {
        const int dx = std::abs(cell.x - goal.x);
        const int dy = std::abs(cell.y - goal.y);
        return perLong * std::max(dx, dy) + perShort * std::min(dx, dy);
    }
};

} // namespace pathscope::detail
