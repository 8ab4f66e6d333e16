#include "pathscope/search/detail/heuristics/link_estimate.hpp"

#include <algorithm>
#include <utility>

namespace pathscope::detail {

void LinkEstimate::aim(const Space& space, Cell goal, SearchSide side) {
    space_ = &space;
    goal_ = goal;
    entrances_.clear();
    share_ = space.shortcuts().unlistedShare();
    // Where there are too many shortcuts to list and none stands out, as when a graph's costs are
    // rounded, following them would take much time and add little.
    if (const double least = space.shortcuts().leastShare(); share_ < 1 && least >= 0.9 * share_) {
        share_ = least;
        return;
    }

    // Dijkstra's algorithm from the goal, over the shortcuts alone.
    std::vector<std::pair<Shortcut, Fixed>> waiting;
    for (Shortcut link : space.shortcuts().listed()) {
        if (side == SearchSide::Backward) std::swap(link.from, link.to);
        waiting.emplace_back(link, link.cost + overGround(link.to, goal));
    }
    while (!waiting.empty()) {
        const auto best =
            std::ranges::min_element(waiting, {}, &std::pair<Shortcut, Fixed>::second);
        const Entrance entrance{best->first.from, best->second};
        waiting.erase(best);
        if (entrance.onward >= (*this)(entrance.cell)) continue;
        entrances_.push_back(entrance);
        for (auto& [link, onward] : waiting)
            onward =
                std::min(onward, link.cost + overGround(link.to, entrance.cell) + entrance.onward);
    }
}

Fixed LinkEstimate::operator()(Cell cell) const {
    Fixed least = overGround(cell, goal_);
    for (const Entrance& entrance : entrances_) {
        if (entrance.onward >= least) break;
        least = std::min(least, overGround(cell, entrance.cell) + entrance.onward);
    }
    return least;
}

} // namespace pathscope::detail
