#include "pathscope/analysis/detail/checks/check_list.hpp"
#include "pathscope/analysis/detail/checks/explain.hpp"
#include "pathscope/analysis/detail/truth/shortest.hpp"
#include "pathscope/base/detail/text.hpp"
#include <algorithm>

namespace pathscope::detail {

void checkLostHeadings(Examination& exam) {
    const SearchHistory& history = exam.history;
    const double turnCost = exam.rules.movement().turnCost;
    const bool isOwn = exam.context.own != nullptr;
    const bool showsOneState = turnCost > 0 && !exam.search.hasHeadings && history.hasOpens() &&
                               exam.log.checks(FindingKind::MissedImprovement);
    if (!showsOneState &&
        !(isOwn && history.expansions.empty() && forgetsHeadings(exam.search.options)))
        return;

    const std::string evidence = concat("The search charges ", turnCost,
                                        " for a turn and keeps one G for each cell, so it drops an "
                                        "arrival that costs a little more and would save a turn.");
    // With no other fault, a path can be longer for this reason alone.
    Finding* longer = exam.log.find(FindingKind::LongerPath);
    const auto errors = std::ranges::count(exam.log.findings, Severity::Error, &Finding::severity);
    if (longer != nullptr && errors == (longer->severity == Severity::Error ? 1 : 0)) {
        longer->severity = Severity::Advice;
        if (exam.declaredWeight() == 1)
            explainAs(exam, FindingKind::OneStateACell, Cause::HeadingNotInState,
                      {FindingKind::LongerPath}, {}, evidence);
        return;
    }
    const bool dropsHeadings =
        isOwn ? forgetsHeadings(exam.search.options)
              : exam.droppedHeadings > 0 && history.worseOpens + history.equalOpens == 0;
    if (dropsHeadings && (errors == 0 || isOwn))
        addCause(exam, Cause::HeadingNotInState, FindingKind::OneStateACell, Severity::Advice,
                 {history.lastStep(), history.target,
                  longer == nullptr ? evidence + " That lost nothing here, and can elsewhere."
                                    : evidence});
}

} // namespace pathscope::detail
