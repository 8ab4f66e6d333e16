#include "pathscope/search/detail/estimator.hpp"

#include "pathscope/search/detail/prepared.hpp"

#include <cmath>

namespace pathscope::detail {

std::optional<LinearEstimate> LinearEstimate::of(Heuristic heuristic, const CostScale& scale,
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

double largestEstimate(const SearchOptions& options, int width, int height) {
    const double side = std::max(width, height);
    const double perCell =
        options.chosenHeuristic() == Heuristic::EuclideanSquared
            ? 2 * side
            : std::max(2.0, options.movement.diagonal / options.movement.straight);
    return std::max(1.0, options.weight) * side * perCell;
}

void Estimator::aim(const Prepared& map, Cell goal) {
    heuristic_ = map.options.chosenHeuristic();
    weight_ = map.options.weight;
    straight_ = static_cast<double>(map.scale.straight());
    goal_ = goal;
    linear_ = LinearEstimate::of(heuristic_, map.scale, weight_);
    unweightedLinear_ = LinearEstimate::of(heuristic_, map.scale, 1).value_or(LinearEstimate{});
    unweightedLinear_.goal = goal;
    if (linear_) linear_->goal = goal;
}

double Estimator::unweighted(Cell cell) const {
    const Cell offset = cell - goal_;
    const double squared = offset.x * offset.x + offset.y * offset.y;
    switch (heuristic_) {
    case Heuristic::Euclidean: return straight_ * std::sqrt(squared);
    case Heuristic::EuclideanSquared: return straight_ * squared;
    default: return static_cast<double>(unweightedLinear_(cell));
    }
}

} // namespace pathscope::detail
