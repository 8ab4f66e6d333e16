#pragma once

#include "pathscope/grid/cell.hpp"
#include "pathscope/search/detail/cost_scale.hpp"
#include <algorithm>
#include <span>
#include <vector>

namespace pathscope::detail {

/// A step that costs less than the open ground between its ends, such as a portal.
struct Shortcut {
    Cell from;
    Cell to;
    Fixed cost = 0;
    /// Its cost divided by that of the open ground, which is below 1.
    double share = 0;
};

/// Multiplies a cost by a share of at most 1, rounding down.
constexpr Fixed shareOf(Fixed cost, double share) {
    return share == 1 ? cost : static_cast<Fixed>(static_cast<double>(cost) * share);
}

/// The shortcuts of a space. The greatest are listed, and the others are summed up in one share.
class Shortcuts {
public:
    static constexpr std::size_t kMostListed = 256;

    /// Ignores a step that is no shortcut. Call finish() after the last one.
    void offer(Cell from, Cell to, Fixed cost, Fixed openGround) {
        if (cost < openGround)
            listed_.push_back(
                {from, to, cost, static_cast<double>(cost) / static_cast<double>(openGround)});
    }
    template <class Test> void removeIf(const Test& test) { std::erase_if(listed_, test); }
    void finish();

    /// The shortcut of the least share comes first.
    std::span<const Shortcut> listed() const { return listed_; }
    /// Every step that is not listed costs at least this share of the open ground.
    double unlistedShare() const { return unlistedShare_; }
    double leastShare() const {
        return listed_.empty() ? unlistedShare_ : std::min(unlistedShare_, listed_.front().share);
    }

private:
    std::vector<Shortcut> listed_;
    double unlistedShare_ = 1;
};

} // namespace pathscope::detail
