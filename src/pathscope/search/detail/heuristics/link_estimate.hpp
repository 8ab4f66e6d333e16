#pragma once

#include "pathscope/search/detail/spaces/true_costs.hpp"
#include <vector>

namespace pathscope::detail {

/// The cost to one goal if there were no walls: over open ground, or through any chain of
/// shortcuts. It is the exact cost in a simpler world, and so it is consistent.
class LinkEstimate {
public:
    /// A backward search estimates the cost from `goal`, and takes each shortcut from its exit.
    void aim(const Space& space, Cell goal, SearchSide side);
    Fixed operator()(Cell cell) const;

    /// The entrance of a shortcut that helps, and the estimate from there.
    struct Entrance {
        Cell cell;
        Fixed onward;
    };

private:
    Fixed overGround(Cell from, Cell to) const {
        return shareOf(space_->openGroundCost(from, to), share_);
    }

    const Space* space_ = nullptr;
    Cell goal_;
    /// Every step that leads from no entrance costs at least this share of the open ground.
    double share_ = 1;
    /// These are sorted by rising estimate.
    std::vector<Entrance> entrances_;
};

} // namespace pathscope::detail
