#include "app/check/judging/broken_habits.hpp"

#include "pathscope/base/detail/text.hpp"
#include "pathscope/search/detail/prepared.hpp"
#include <algorithm>
#include <cstdlib>
#include <span>

namespace pathscope::app {

namespace {

/// Without a route, a path that gets as near as it can is a habit, and so is staying put. The audit
/// tells that from events, and cannot from a path; here the whole region stands in for them.
std::optional<Finding> findPathToNowhere(const RecordedSearch& search) {
    const Cell end = search.path.back();
    const auto isNearer = [&](Cell cell) {
        const Cell near{std::abs(cell.x - search.goal.x), std::abs(cell.y - search.goal.y)};
        const Cell far{std::abs(end.x - search.goal.x), std::abs(end.y - search.goal.y)};
        return near.x <= far.x && near.y <= far.y &&
               std::max(near.x, near.y) < std::max(far.x, far.y);
    };
    const auto map = prepare(*search.grid, worldOf(search.options));
    if (end == search.start || !map || !search.grid->isFree(search.goal)) return std::nullopt;
    const auto region =
        TrueCosts::flood((*map)->ground, std::span(&search.start, 1), SearchSide::Backward, {});
    std::optional<Cell> nearer;
    search.grid->data().bounds().forEach([&](Cell cell) {
        if (!nearer && region && region->from(cell) && isNearer(cell)) nearer = cell;
    });
    if (!nearer) return std::nullopt;
    const CauseText& text = textOf(Cause::PathWithoutRoute);
    Finding finding{FindingKind::BrokenPath, Severity::Error, std::string(text.headline),
                    concat("No route joins the start to the goal. The path ends at ", end,
                           ", though ", *nearer, " is nearer and can be reached."),
                    end};
    finding.cause = Cause::PathWithoutRoute;
    finding.codeFix = text.fix;
    return finding;
}

/// The audit takes a long leg for a smoothed line, which it cannot be in a program that lists every
/// cell of its other paths.
std::optional<Finding> findGap(const Path& path) {
    const auto gap = std::ranges::adjacent_find(
        path, [](Cell a, Cell b) { return a != b && !directionOf(b - a); });
    if (gap == path.end()) return std::nullopt;
    Finding finding{FindingKind::IllegalMove, Severity::Error, "The path has a gap",
                    concat("It jumps from ", gap[0], " to ", gap[1], ", which are not neighbors."),
                    gap[1]};
    finding.codeFix = "Look at how the neighbors are made, and at the loop over the parents.";
    return finding;
}

Finding endsShortOfGoal(const RecordedSearch& search) {
    Finding finding{
        FindingKind::BrokenPath, Severity::Error, "The path does not reach the goal",
        concat("It ends at ", search.path.back(), ", and the goal is ", search.goal, '.'),
        search.path.back()};
    finding.codeFix = "Look at the test for the goal, and at the loop over the parents.";
    return finding;
}

} // namespace

std::optional<Finding> findBrokenHabit(const RecordedSearch& search, const Audit& audit,
                                       const Habits& habits) {
    if (!search.claimsPath()) return std::nullopt;
    const bool mustEndOnGoal = !habits.omitsGoal && search.path.front() == search.start;
    if (mustEndOnGoal && audit.shortestCost && search.path.back() != search.goal)
        return endsShortOfGoal(search);
    const auto cause = audit.hasErrors() ? audit.findings.front().cause : std::nullopt;
    // Any path may end in line with the goal. An experiment decides that.
    if (cause == Cause::GoalTestOneAxis) return endsShortOfGoal(search);
    if (cause) return std::nullopt;
    if (auto gap = habits.listsEveryCell ? findGap(search.path) : std::nullopt) return gap;
    if (mustEndOnGoal && audit.isUnreachable && !audit.hasErrors())
        return findPathToNowhere(search);
    return std::nullopt;
}

} // namespace pathscope::app
