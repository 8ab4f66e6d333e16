#include "pathscope/analysis/detail/checks/check_list.hpp"
#include "pathscope/analysis/detail/checks/explain.hpp"
#include "pathscope/base/detail/text.hpp"
#include <algorithm>

namespace pathscope::detail {

void checkGoalTest(Examination& exam) {
    const Cell target = exam.history.target;
    const Cell end = exam.path.strayEnd.value_or(target);
    // That test would have ended the search at the first such cell.
    const auto isInLine = [&](const Expansion& expansion) {
        return expansion.cell != end && expansion.cell != exam.history.source &&
               (end.x == target.x ? expansion.cell.x == end.x : expansion.cell.y == end.y);
    };
    if ((end.x == target.x) == (end.y == target.y) ||
        std::ranges::any_of(exam.history.expansions, isInLine))
        return;
    explain(exam, Cause::GoalTestOneAxis, {FindingKind::BrokenPath}, {FindingKind::EarlyStop},
            end.x == target.x
                ? concat("The search stopped on reaching the goal's column, x = ", end.x, '.')
                : concat("The search stopped on reaching the goal's row, y = ", end.y, '.'));
}

void checkStopOnSight(Examination& exam) {
    const SearchHistory& history = exam.history;
    const Entry* goal = history.finalEntry(history.target);
    if (history.expansions.empty() && exam.context.own != nullptr)
        explain(exam, Cause::StopsOnSight, {FindingKind::EarlyStop}, {FindingKind::LongerPath},
                "It ended as soon as it saw the goal.");
    if (history.expansions.empty() ||
        (goal != nullptr && (goal->step != history.lastStep() || goal->previous != kNoId)))
        return;
    std::vector<Suspect> suspects{
        {Cause::StopsOnSight, concat("It ended as soon as ",
                                     exam.name(history.expansions.back().cell), " saw the goal.")}};
    // The goal may have been the best after all, if the better cells had lost their G to a worse
    // one.
    const auto wasOverwritten = [&](const Entry& entry) {
        return entry.retiredAt != kNever || entry.f >= goal->f ||
               history.entries[history.cells[entry.cellId].latest].f >= goal->f;
    };
    if (goal != nullptr && history.worseOpens > 0 &&
        std::ranges::all_of(history.entries, wasOverwritten))
        suspects.insert(suspects.begin(), {Cause::AlwaysOverwrites,
                                           "Each cell that it left open with a better F than the "
                                           "goal's was logged again with a worse G."});
    explainEither(exam, std::move(suspects), {FindingKind::EarlyStop}, {FindingKind::LongerPath});
}

void checkMissingEnd(Examination& exam) {
    const RecordedSearch& search = exam.search;
    if (search.hasEnded() || search.isStillRunning) return;
    const SearchHistory& history = exam.history;
    const bool tookGoal = history.wasExpanded(history.target);
    const Cell last = history.expansions.empty() ? history.source : history.expansions.back().cell;
    const auto stoppedBy = std::ranges::find_if(exam.log.findings, [](const Finding& finding) {
        return finding.cause == Cause::ClosedSetBroken || finding.cause == Cause::SwappedAxes;
    });
    const std::optional<Cause> origin =
        stoppedBy != exam.log.findings.end() ? stoppedBy->cause : std::nullopt;
    std::string howFar = concat("Its last step was at ", exam.name(last), ", after ",
                                countOf(history.lastStep(), "expansion"), '.');
    if (tookGoal) howFar = "It took the goal, so look at the loop over the parents.";
    if (search.events.empty()) howFar = "Nothing of it follows its header.";
    Finding& finding = addCause(exam, Cause::NeverEnded, FindingKind::Unfinished,
                                search.wasAbandoned ? Severity::Error : Severity::Advice,
                                {history.lastStep(), last,
                                 concat("The search has no path line",
                                        search.wasAbandoned ? ", and the trace goes on without it. "
                                                            : ", and the trace ends. ",
                                        howFar)});
    if (tookGoal)
        finding.codeFix =
            "In the loop that follows the parents from the goal, write cell = parent[cell] and "
            "stop at the start. The start must never be given a parent.";
    if (origin) {
        finding.cause.reset();
        finding.effectOf = origin;
    }
}

} // namespace pathscope::detail
