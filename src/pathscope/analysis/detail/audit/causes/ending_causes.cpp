#include "pathscope/analysis/detail/audit/causes/causes.hpp"
#include "pathscope/base/detail/text.hpp"
#include <algorithm>

namespace pathscope::detail {

namespace {

void explainStrayEnd(Examination& exam) {
    const Cell target = exam.history.target;
    const Cell end = exam.path.strayEnd.value_or(target);
    if (exam.search.grid->graph() != nullptr || (end.x == target.x) == (end.y == target.y)) return;
    explain(exam, Cause::GoalTestOneAxis, {FindingKind::BrokenPath}, {FindingKind::EarlyStop},
            end.x == target.x
                ? concat("The search stopped on reaching the goal's column, x = ", end.x, '.')
                : concat("The search stopped on reaching the goal's row, y = ", end.y, '.'));
}

void explainStopOnSight(Examination& exam) {
    const SearchHistory& history = exam.history;
    const Entry* goal = history.finalEntry(history.target);
    if (history.expansions.empty() ||
        (goal != nullptr && (goal->step != history.lastStep() || goal->previous != kNoId)))
        return;
    explain(exam, Cause::StopsOnSight, {FindingKind::EarlyStop}, {FindingKind::LongerPath},
            concat("It ended as soon as ", exam.name(history.expansions.back().cell),
                   " saw the goal."));
}

void explainMissingEnd(Examination& exam) {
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
    Finding& finding =
        addCause(exam, Cause::NeverEnded, FindingKind::Unfinished,
                 search.wasAbandoned ? Severity::Error : Severity::Advice,
                 {history.lastStep(), last,
                  concat("The search has no path line",
                         search.wasAbandoned ? ", and the trace goes on without it. "
                                             : ", and the trace ends. ",
                         tookGoal ? "It took the goal, so look at the loop over the parents."
                                  : concat("Its last step was at ", exam.name(last), ", after ",
                                           countOf(history.lastStep(), "expansion"), '.'))});
    if (tookGoal)
        finding.codeFix =
            "In the loop that follows the parents from the goal, write cell = parent[cell] and "
            "stop at the start. The start must never be given a parent.";
    if (origin) {
        finding.cause.reset();
        finding.effectOf = origin;
    }
}

} // namespace

void explainEnding(Examination& exam) {
    explainStrayEnd(exam);
    explainStopOnSight(exam);
    explainMissingEnd(exam);
}

void explainLostHeadings(Examination& exam) {
    const SearchHistory& history = exam.history;
    const double turnCost = exam.rules.movement().turnCost;
    if (turnCost == 0 || exam.search.hasHeadings || !history.hasOpens() ||
        !exam.log.checks(FindingKind::MissedImprovement))
        return;
    const std::string evidence = concat("The search charges ", turnCost,
                                        " for a turn and keeps one G for each cell, so it drops an "
                                        "arrival that costs a little more and would save a turn.");
    // With no other fault, a path can be longer for this reason alone.
    Finding* longer = exam.log.find(FindingKind::LongerPath);
    if (longer != nullptr &&
        std::ranges::count(exam.log.findings, Severity::Error, &Finding::severity) ==
            (longer->severity == Severity::Error ? 1 : 0)) {
        longer->severity = Severity::Advice;
        if (exam.declaredWeight() == 1)
            explain(exam, Cause::HeadingNotInState, {FindingKind::LongerPath}, {}, evidence);
    } else if (!exam.log.hasErrors() && exam.droppedHeadings > 0 &&
               history.worseOpens + history.equalOpens == 0) {
        addCause(exam, Cause::HeadingNotInState, FindingKind::OneStateACell, Severity::Advice,
                 {history.lastStep(), history.target,
                  evidence + " That lost nothing here, and can elsewhere."});
    }
}

} // namespace pathscope::detail
