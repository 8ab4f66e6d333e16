#include "pathscope/analysis/detail/checks/check_list.hpp"
#include "pathscope/analysis/detail/checks/explain.hpp"
#include "pathscope/base/detail/text.hpp"
#include "pathscope/search/detail/options/option_table.hpp"
#include <algorithm>
#include <cmath>

namespace pathscope::detail {

void checkBlockedStart(Examination& exam) {
    const Cell start = exam.search.start;
    // A search from the goal steps into the wall at its end, which is reported as such.
    if (exam.rules.isFree(start) || !exam.rules.map().grid->contains(exam.rules.toGrid(start)) ||
        !exam.search.claimsPath() || exam.history.isBackward)
        return;
    if (const Finding* illegal = exam.log.find(FindingKind::IllegalMove);
        illegal != nullptr && illegal->cause)
        return;
    const bool isWall = !exam.search.grid->isFree(exam.rules.toGrid(start));
    addCause(exam, Cause::StartBlocked, FindingKind::IllegalMove, Severity::Error,
             {0, start,
              concat("The start, ", exam.name(start),
                     isWall ? ", is a wall" : ", has no room for the agent",
                     ", and the search returned a path from it.")});
}

void checkCornerCutting(Examination& exam) {
    const auto& steps = exam.illegalSteps;
    if (steps.empty() || !std::ranges::all_of(steps, [](const IllegalStep& step) {
            return step.obstacle == Obstacle::CutsCorner;
        }))
        return;
    explain(exam, Cause::CutsCorners, {FindingKind::IllegalMove}, {FindingKind::LongerPath},
            concat("Every illegal step (", formatCount(exam.log.count(FindingKind::IllegalMove)),
                   " in all) is a diagonal past a wall, which corner_cutting \"",
                   optionValue(exam.rules.map().options, "corner-cutting"), "\" forbids."));
}

void checkReversedEdges(Examination& exam) {
    using enum FindingKind;
    if (exam.testsEdgesBackward)
        explain(exam, Cause::EdgeReversed, {IllegalMove, WrongG, MissedNeighbor, MissedImprovement},
                {BrokenPath, FalseNoPath, LongerPath, EarlyStop, Overestimate, Inconsistent},
                concat("The search runs from the goal, and every step is right for a walk from the "
                       "goal to the start, where the unit walks the other way.",
                       exam.path.isIllegal
                           ? " The path takes a step that is blocked in its direction."
                           : ""));
}

void checkRowWrap(Examination& exam) {
    using enum FindingKind;
    const Grid& grid = *exam.search.grid;
    const auto runsOffRow = [&](const IllegalStep& step) {
        // Rows may be stored along either axis.
        const Cell along = step.to - step.from;
        return (std::abs(along.x) == grid.width() - 1 && grid.width() > 3 &&
                std::abs(along.y) <= 2) ||
               (std::abs(along.y) == grid.height() - 1 && grid.height() > 3 &&
                std::abs(along.x) <= 2);
    };
    const auto changesRow = [](const IllegalStep& step) {
        return step.from.x != step.to.x && step.from.y != step.to.y;
    };
    if (std::ranges::any_of(exam.illegalSteps, changesRow) &&
        std::ranges::all_of(exam.illegalSteps, runsOffRow))
        explain(exam, Cause::RowWrap, {IllegalMove},
                {MissedImprovement, LongerPath, EarlyStop, BrokenPath},
                "Every illegal step leaves one end of a row and enters the other end of the next.");
}

void checkPathWithoutRoute(Examination& exam) {
    using enum FindingKind;
    // If the events break the rules too, the path only follows from that.
    const Finding* illegal = exam.log.find(IllegalMove);
    const auto isLogged = [&](const IllegalStep& step) {
        const Entry* entry = exam.history.finalEntry(step.to);
        return entry != nullptr && entry->parent == step.from;
    };
    if (exam.lacksRoute && exam.search.claimsPath() &&
        (illegal == nullptr || std::ranges::none_of(exam.illegalSteps, isLogged)))
        explain(exam, Cause::PathWithoutRoute, {BrokenPath, IllegalMove}, {},
                "No route joins the start to the goal.");
    if (Finding* broken = exam.log.find(BrokenPath);
        broken != nullptr && exam.path.strayEnd && broken->cause != Cause::PathWithoutRoute)
        broken->message += " If it may end at some distance, declare that as goal_radius.";
}

} // namespace pathscope::detail
