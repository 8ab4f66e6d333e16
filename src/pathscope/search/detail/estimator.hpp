#pragma once

#include "pathscope/search/detail/cost_scale.hpp"
#include "pathscope/search/options.hpp"

#include <algorithm>
#include <cstdlib>

namespace pathscope::detail {

struct Prepared;

/// Octile, Manhattan, Chebyshev and zero: a price for each of the two offsets to the goal.
struct LinearEstimate {
    Fixed perLong = 0;
    Fixed perShort = 0;
    Cell goal = {};

    /// Nothing for the other heuristics.
    static std::optional<LinearEstimate> of(Heuristic heuristic, const CostScale& scale,
                                            double weight);

    Fixed operator()(Cell cell) const {
        const int dx = std::abs(cell.x - goal.x);
        const int dy = std::abs(cell.y - goal.y);
        return perLong * std::max(dx, dy) + perShort * std::min(dx, dy);
    }
};

/// The greatest weighted H on a grid of this size, in straight steps.
double largestEstimate(const SearchOptions& options, int width, int height);

/// H for one query, weight included. One thread uses it at a time.
class Estimator {
public:
    void aim(const Prepared& map, Cell goal);

    Fixed operator()(Cell cell) const {
        return linear_ ? (*linear_)(cell) : roundToFixed(weight_ * unweighted(cell));
    }
    /// In fixed-point units, unrounded.
    double unweighted(Cell cell) const;
    /// The form that the loop can inline, where there is one.
    const std::optional<LinearEstimate>& linear() const { return linear_; }

private:
    Heuristic heuristic_ = Heuristic::Zero;
    double weight_ = 1;
    double straight_ = 1;
    Cell goal_;
    std::optional<LinearEstimate> linear_;
    LinearEstimate unweightedLinear_;
};

} // namespace pathscope::detail
