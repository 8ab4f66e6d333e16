#pragma once

#include "pathscope/search/detail/search_state.hpp"

#include <map>

namespace pathscope::detail {

/// The exact cost from cells to one goal, worked out only as far as it is asked for, so that
/// auditing a short search on a large map is quick. It is an A* from the goal toward the start.
class LazyTruth {
public:
    /// `map` has a consistent heuristic, and the query is on free cells. Returns false if the
    /// memory is not there.
    bool aim(const std::shared_ptr<const Prepared>& map, Query query);

    /// Nothing for a cell that cannot reach the goal.
    std::optional<double> from(Cell cell);
    /// What it costs at least, without searching.
    double lowerBound(Cell cell) const { return state_.map->scale.toCost(toGoal_(cell)); }

private:
    SearchState state_;
    Estimator toGoal_;
    std::shared_ptr<const GridData> labeledGrid_;
    /// For the sizes of agent and the moves that have been asked about on that grid.
    std::map<std::tuple<int, Moves, CornerCutting>, Regions> regionsByRules_;
    const Regions* regions_ = nullptr;
};

} // namespace pathscope::detail
