#include "pathscope/analysis/detail/audit/model/path_habits.hpp"

namespace pathscope::detail {

void PathHabits::add(const RecordedSearch& search) {
    const Path& path = search.path;
    if (!search.events.empty() || !search.claimsPath() || !search.world().hasGrid() ||
        search.start == search.goal)
        return;
    // A path of one place has no leg but those to its ends.
    const auto isFar = [&](Cell end) {
        return end != path.front() && !directionOf(end - path.front());
    };
    bool hasLongLeg = path.size() == 1 && (isFar(search.start) || isFar(search.goal));
    bool hasFreeLine = false;
    for (std::size_t index = 1; index < path.size(); ++index) {
        const Cell leg = path[index] - path[index - 1];
        hasLongLeg = hasLongLeg || (leg != Cell{} && !directionOf(leg));
        hasFreeLine = hasFreeLine || !isStraightRun(leg);
    }
    const auto lacks = [&](Cell end) { return path.front() != end && path.back() != end; };
    ++paths_;
    withLongLeg_ += hasLongLeg ? 1U : 0U;
    withFreeLine_ += hasFreeLine && search.world().hasSquares() ? 1U : 0U;
    withoutGoal_ += lacks(search.goal) ? 1U : 0U;
    withoutEnds_ += lacks(search.goal) && lacks(search.start) ? 1U : 0U;
}

} // namespace pathscope::detail
