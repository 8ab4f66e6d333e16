#include "pathscope/search/detail/heuristics/estimator.hpp"

#include "pathscope/grid/detail/text/cell_text.hpp"
#include "pathscope/search/detail/heuristics/landmarks.hpp"
#include "pathscope/search/detail/spaces/true_costs.hpp"

#include "pathscope/grid/detail/worlds/graph_data.hpp"
#include "pathscope/grid/detail/worlds/hex_geometry.hpp"
#include "pathscope/search/detail/spaces/square_space.hpp"
#include <cmath>

namespace pathscope::detail {

double largestEstimate(const Prepared& map) {
    const SearchOptions& options = map.options;
    const double side = std::max(map.grid->width(), map.grid->height());
    const double diagonal = options.movement.diagonal / options.movement.straight;
    double steps = side * std::max(2.0, diagonal);
    switch (options.chosenHeuristic()) {
    case Heuristic::EuclideanSquared: steps = 2 * side * side; break;
    case Heuristic::Links: {
        // It is at most the cost of the cheapest open ground.
        const double cheapest = std::min(map.terrain.cheapest, kMaxCost);
        const bool isAdded = options.movement.terrainRule == TerrainRule::Added;
        steps *= std::max(1.0, isAdded ? 1 + cheapest / options.movement.straight : cheapest);
        break;
    }
    case Heuristic::Landmarks:
    case Heuristic::Perfect:
        steps =
            std::max(steps * map.terrain.costliest, map.terrain.total * std::max(1.0, diagonal));
        break;
    default: break;
    }
    return std::max(1.0, options.weight) * steps;
}

std::shared_ptr<const TrueCosts> perfectHeuristic(const Prepared& map, Query query, SearchSide side,
                                                  const KeepGoing& keepGoing) {
    auto field = TrueCosts::flood(
        map.space, {side == SearchSide::Forward ? &query.goal : &query.start, 1}, side, keepGoing);
    return field ? std::make_shared<TrueCosts>(*std::move(field)) : nullptr;
}

bool Estimator::aim(const std::shared_ptr<const Prepared>& prepared, Query query, SearchSide side) {
    const Prepared& map = *prepared;
    const bool isForward = side == SearchSide::Forward;
    const Cell goal = isForward ? query.goal : query.start;
    if (map_ != prepared || goal_ != goal || side_ != side) exact_.reset();
    if (map_ != prepared) {
        map_ = prepared;
        custom_ = map.options.customHeuristic;
    }
    side_ = side;
    problem_.clear();
    heuristic_ = map.options.chosenHeuristic();
    weight_ = map.options.weight;
    straight_ = static_cast<double>(map.scale.straight());
    goal_ = goal;
    origin_ = isForward ? query.start : query.goal;
    linear_ = LinearEstimate::of(heuristic_, map.scale, weight_);
    const Graph* graph = map.grid->graph();
    if (graph != nullptr && heuristic_ != Heuristic::Zero) linear_.reset();
    if (heuristic_ == Heuristic::Links && map.isPlain) {
        // Without links it is a price for each offset, which the loop can inline.
        const LinearEstimate ground = openGroundBound(map);
        const auto weighted = [&](Fixed cost) {
            return roundToFixed(weight_ * static_cast<double>(cost));
        };
        linear_ = {weighted(ground.perLong),
                   weighted(ground.perLong + ground.perShort) - weighted(ground.perLong)};
    }
    unweightedLinear_ = LinearEstimate::of(heuristic_, map.scale, 1).value_or(LinearEstimate{});
    unweightedLinear_.goal = goal;
    if (linear_) linear_->goal = goal;
    // The diagonal as the search counts it, so that a typed octile ties where the built-in one
    // does.
    input_ = {{},
              map.coordinates().toUser(isForward ? query.start : query.goal),
              map.coordinates().toUser(goal),
              map.options.movement.straight,
              map.scale.toCost(map.scale.diagonal())};
    if (graph != nullptr) {
        input_.straight = input_.diagonal = 1;
        input_.startNode =
            graph->contains(origin_) ? &graph->nodeAt(origin_) : &graph->nodes().front();
        input_.goalNode = graph->contains(goal) ? &graph->nodeAt(goal) : &graph->nodes().front();
    }
    if (heuristic_ == Heuristic::Links) links_.aim(*map.space, goal, side);
    if (heuristic_ == Heuristic::Landmarks) {
        const std::int32_t* row =
            map.grid->contains(goal) ? map.landmarks->rowAt(goal, spareRow_) : nullptr;
        hasGoalRow_ = row != nullptr;
        if (hasGoalRow_) std::copy_n(row, map.landmarks->rowLength(), goalRow_.begin());
    }
    if (heuristic_ != Heuristic::Perfect) return true;
    if (!exact_ && map.expectedQuery == query) exact_ = map.exact[isForward ? 0 : 1];
    if (!exact_) exact_ = perfectHeuristic(map, query, side, {});
    return exact_ != nullptr;
}

double Estimator::askCustom(Cell cell) const {
    constexpr auto kLargest = static_cast<double>(8 * kMaxFixed);
    HeuristicInput input = input_;
    input.cell = map_->coordinates().toUser(cell);
    if (const Graph* graph = map_->grid->graph()) input.node = &graph->nodeAt(cell);
    const double cost = custom_(input);
    const double units = cost * map_->scale.unitsPerCost();
    // A formula that should give 0 may miss it by a rounding error.
    if (units > -1 && units * std::max(1.0, weight_) <= kLargest)
        return std::max(0.0, std::round(units));
    if (!problem_.empty()) return 0;
    std::string fault = concat(formatDigits(cost, 6),
                               cost < 0 ? ", which is negative" : ", which is too large to add up");
    if (std::isinf(cost)) fault = "infinity, as a division by 0 does";
    if (std::isnan(cost)) fault = "NaN (not a number), as 0/0 and the root of a negative number do";
    problem_ = concat("at ", map_->world()(cell), " the heuristic gives ", fault,
                      "; H must be a finite number of 0 or more");
    return 0;
}

double Estimator::onGraph(Cell cell) const {
    const GraphPoint offset =
        map_->grid->graph()->data().points[Graph::indexOf(cell)] - input_.goalNode->at;
    const double length = lengthOf(offset, metricOf(heuristic_).value_or(Metric::Euclidean));
    return map_->scale.unitsPerCost() *
           (heuristic_ == Heuristic::EuclideanSquared ? length * length : length);
}

Fixed Estimator::exactAt(NodeId node) const {
    // Past a one-way step, a dead end must not look better than the cell before it.
    const Fixed unreachable = map_->isPlain ? 0 : exact_->largest();
    const Space& space = *map_->space;
    if (side_ == SearchSide::Forward || space.cellOf(node) != origin_)
        return exact_->from(node).value_or(unreachable);
    // A backward search has one node for the goal, whatever the heading on arrival.
    Fixed least = exact_->largest();
    for (std::size_t layer = 0; layer < space.layers(); ++layer)
        least = std::min(least, exact_->from(space.nodeAt(origin_, layer)).value_or(unreachable));
    return least;
}

Fixed Estimator::byLandmarks(Cell cell) const {
    const Landmarks& landmarks = *map_->landmarks;
    const std::int32_t* row = landmarks.rowAt(cell, spareRow_);
    return side_ == SearchSide::Forward ? landmarks.lowerBound(cell, row, goal_, goalRow())
                                        : landmarks.lowerBound(goal_, goalRow(), cell, row);
}

Fixed Estimator::operator()(NodeId node) const {
    return heuristic_ == Heuristic::Perfect ? roundToFixed(weight_ * unweighted(node))
                                            : (*this)(map_->space->cellOf(node));
}

double Estimator::unweighted(NodeId node) const {
    return heuristic_ == Heuristic::Perfect ? static_cast<double>(exactAt(node))
                                            : unweighted(map_->space->cellOf(node));
}

double Estimator::unweighted(Cell cell) const {
    if (const Graph* graph = map_->grid->graph()) {
        if (!graph->contains(cell)) return 0;
        if (metricOf(heuristic_) || heuristic_ == Heuristic::EuclideanSquared) return onGraph(cell);
    }
    const Cell offset = cell - goal_;
    const double squared = offset.x * offset.x + offset.y * offset.y;
    switch (heuristic_) {
    case Heuristic::Euclidean: return straight_ * std::sqrt(squared);
    case Heuristic::EuclideanSquared: return straight_ * squared;
    case Heuristic::Landmarks: return static_cast<double>(byLandmarks(cell));
    case Heuristic::Perfect:
        return map_->grid->contains(cell) ? static_cast<double>(exactAt(map_->space->nodeAt(cell)))
                                          : 0;
    case Heuristic::Hex:
        return straight_ *
               HexGeometry{map_->options.movement.hex, map_->coordinates()}.distance(cell, goal_);
    case Heuristic::Links: return static_cast<double>(links_(cell));
    case Heuristic::Custom: return askCustom(cell);
    default: return static_cast<double>(unweightedLinear_(cell));
    }
}

} // namespace pathscope::detail
