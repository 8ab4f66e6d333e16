#pragma once

#include "pathscope/search/detail/prepared.hpp"
#include <utility>
#include <vector>

namespace pathscope::detail {

/// The ground truth for one query after another, in the user's costs. It remembers each map's
/// regions, so that a goal in another region is known to be out of reach without a flood.
class QueryTruth {
public:
    /// The query is inside the map. Returns false if the memory is not there.
    bool aim(const std::shared_ptr<const Prepared>& map, Query query);

    /// Returns nothing for a cell that cannot reach the goal.
    std::optional<double> from(Cell cell);
    /// What the cell's route costs at least. This does not search.
    double lowerBound(Cell cell) const {
        return map_->scale.toCost(map_->space->lowerBound(cell, goal_));
    }

private:
    bool sharesIsland(Cell cell) const;

    std::shared_ptr<const Prepared> map_;
    Cell goal_;
    TrueCosts costs_;
    /// For each set of rules that has been asked about on the current map.
    std::vector<std::pair<SearchOptions, Regions>> regionsByRules_;
    const Regions* regions_ = nullptr;
};

} // namespace pathscope::detail
