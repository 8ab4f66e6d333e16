#include "pathscope/analysis/detail/checks/check_list.hpp"
#include "pathscope/analysis/detail/checks/explain.hpp"
#include "pathscope/base/detail/text.hpp"
#include "pathscope/search/detail/options/option_table.hpp"
#include <algorithm>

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

} // namespace pathscope::detail
