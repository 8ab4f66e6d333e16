#pragma once

#include "pathscope/grid/detail/regions.hpp"
#include "pathscope/search/detail/cost_scale.hpp"
#include "pathscope/search/options.hpp"

#include <algorithm>
#include <cstdlib>

namespace pathscope::detail {

class DistanceField;
struct Prepared;

/// A backward search runs from the goal, and takes each step against its direction.
enum class SearchSide : std::uint8_t { Forward, Backward };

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

/// The greatest weighted H on this map, in straight steps.
double largestEstimate(const Prepared& map);
/// Null if it was told to stop, or the memory is not there.
std::shared_ptr<const DistanceField>
perfectHeuristic(const Prepared& map, Query query, SearchSide side,
                 const std::function<bool(std::uint64_t)>& keepGoing);

/// H for one query, weight included. One thread uses it at a time.
class Estimator {
public:
    /// Returns false if the memory is not there.
    bool aim(const std::shared_ptr<const Prepared>& prepared, Query query,
             SearchSide side = SearchSide::Forward);

    Fixed operator()(Cell cell) const {
        return linear_ ? (*linear_)(cell) : roundToFixed(weight_ * unweighted(cell));
    }
    /// In fixed-point units, unrounded.
    double unweighted(Cell cell) const;
    /// The form that the loop can inline, where there is one.
    const std::optional<LinearEstimate>& linear() const { return linear_; }

    /// The first value of a custom heuristic that is no cost, in words. It was taken as 0.
    const std::string& problem() const { return problem_; }

private:
    double askCustom(Cell cell) const;

    std::shared_ptr<const Prepared> map_;
    SearchSide side_ = SearchSide::Forward;
    std::shared_ptr<const DistanceField> exact_;
    HeuristicFunction custom_;
    HeuristicInput input_;
    mutable std::string problem_;
    Heuristic heuristic_ = Heuristic::Zero;
    double weight_ = 1;
    double straight_ = 1;
    Cell goal_;
    std::optional<LinearEstimate> linear_;
    LinearEstimate unweightedLinear_;
};

} // namespace pathscope::detail
