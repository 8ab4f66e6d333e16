#pragma once

#include "pathscope/grid/detail/regions.hpp"
#include "pathscope/search/detail/cost_scale.hpp"
#include "pathscope/search/detail/heuristics/linear_estimate.hpp"
#include "pathscope/search/detail/spaces/true_costs.hpp"
#include "pathscope/search/options.hpp"

#include <algorithm>
#include <cstdlib>

namespace pathscope::detail {

struct Prepared;

/// The greatest weighted H on this map, in straight steps.
double largestEstimate(const Prepared& map);
/// The table of the perfect heuristic. Returns null if it was told to stop, or the memory is not
/// there.
std::shared_ptr<const TrueCosts>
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
    /// H before the weight, in fixed-point units and not rounded.
    double unweighted(Cell cell) const;
    /// The form that the loop can inline, where there is one.
    const std::optional<LinearEstimate>& linear() const { return linear_; }

    /// Describes the first value of a custom heuristic that was negative or not finite. That value
    /// was taken as 0.
    const std::string& problem() const { return problem_; }

private:
    double askCustom(Cell cell) const;

    std::shared_ptr<const Prepared> map_;
    SearchSide side_ = SearchSide::Forward;
    std::shared_ptr<const TrueCosts> exact_;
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
