#pragma once

#include "pathscope/grid/detail/regions.hpp"
#include "pathscope/search/detail/cost_scale.hpp"
#include "pathscope/search/detail/heuristics/linear_estimate.hpp"
#include "pathscope/search/detail/spaces/true_costs.hpp"
#include "pathscope/search/options.hpp"

#include "pathscope/grid/detail/worlds/distance.hpp"
#include "pathscope/search/detail/heuristics/landmark_rows.hpp"
#include "pathscope/search/detail/heuristics/link_estimate.hpp"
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

/// The formula for a distance that a heuristic is, if it is one.
constexpr std::optional<Metric> metricOf(Heuristic heuristic) {
    switch (heuristic) {
    case Heuristic::Octile: return Metric::Octile;
    case Heuristic::Manhattan: return Metric::Manhattan;
    case Heuristic::Chebyshev: return Metric::Chebyshev;
    case Heuristic::Euclidean: return Metric::Euclidean;
    default: return std::nullopt;
    }
}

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
    /// The same for a node of the map's space. Only the perfect heuristic tells a cell's headings
    /// apart.
    Fixed operator()(NodeId node) const;
    double unweighted(NodeId node) const;
    /// The form that the loop can inline, where there is one.
    const std::optional<LinearEstimate>& linear() const { return linear_; }

    Cell goal() const { return goal_; }
    /// With landmarks, the goal's costs to them. Null if it is a wall.
    const std::int32_t* goalRow() const { return hasGoalRow_ ? goalRow_.data() : nullptr; }
    /// Describes the first value of a custom heuristic that was negative or not finite. That value
    /// was taken as 0.
    const std::string& problem() const { return problem_; }

private:
    double askCustom(Cell cell) const;
    double onGraph(Cell cell) const;
    Fixed exactAt(NodeId node) const;
    Fixed byLandmarks(Cell cell) const;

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
    /// Where this half of the search begins.
    Cell origin_;
    LinkEstimate links_;
    LandmarkRow goalRow_{};
    bool hasGoalRow_ = false;
    mutable LandmarkRow spareRow_{};
    std::optional<LinearEstimate> linear_;
    LinearEstimate unweightedLinear_;
};

} // namespace pathscope::detail
