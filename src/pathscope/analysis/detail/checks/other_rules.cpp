#include "pathscope/analysis/detail/checks/check_list.hpp"
#include "pathscope/analysis/detail/checks/explain.hpp"
#include <algorithm>
#include <utility>

namespace pathscope::detail {

void checkUnknownRules(Examination& exam) {
    if (exam.context.steps == StepRules::Unknown)
        addCause(exam, Cause::UnknownRules, FindingKind::UnknownRules, Severity::Advice,
                 {0, exam.history.source,
                  exam.context.reading.remark +
                      " So steps are taken as they are logged, and nothing is "
                      "said of missed routes or of the length of paths."});
}

void checkOtherRules(Examination& exam) {
    using enum FindingKind;
    const Graph* graph = exam.search.grid->graph();
    const bool missesMesh =
        graph != nullptr && !graph->nodes().front().polygon.empty() && hasUnexplained(exam, WrongG);
    const auto isAboutRules = [](const Finding& finding) {
        return finding.kind == IllegalMove || finding.kind == WrongG ||
               finding.kind == MissedNeighbor || finding.kind == MissedImprovement;
    };
    const auto hasCause = [](const Finding& finding) { return finding.cause.has_value(); };
    std::vector<Finding>& findings = exam.log.findings;
    if ((!exam.otherRules && !missesMesh) || std::ranges::any_of(findings, hasCause)) return;

    Finding first =
        missesMesh ? *exam.log.find(WrongG) : *std::ranges::find_if(findings, isAboutRules);
    first.headline = missesMesh ? "G and H do not fit the mesh"
                                : "The header declares other rules than the search has";
    first.codeFix = missesMesh ? "Check the point at which a node stands on its face. If it is "
                                 "right, log it as the point of each open event."
                               : "Correct the header, or leave the rule out of it. If the header "
                                 "is what you mean, change the search.";
    if (missesMesh)
        first.message =
            "Its steps fit neither the centers of the faces nor the middles of their edges. " +
            first.message;
    // The rest was measured by rules that the search does not have.
    std::erase_if(findings, [&](const Finding& finding) {
        return isAboutRules(finding) || finding.kind == Overestimate ||
               finding.kind == Inconsistent || finding.kind == LongerPath ||
               finding.kind == EarlyStop;
    });
    findings.push_back(std::move(first));
}

} // namespace pathscope::detail
