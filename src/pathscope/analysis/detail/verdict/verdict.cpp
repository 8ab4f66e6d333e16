#include "pathscope/analysis/detail/verdict/verdict.hpp"

#include "pathscope/analysis/detail/verdict/checks/checks.hpp"
#include <utility>

namespace pathscope::detail {

std::vector<Finding> findCauses(const Inquiry& inquiry) {
    const Diagnosis& diagnosis = inquiry.diagnosis;
    const Status status = diagnosis.result.status;
    if (status == Status::StartBlocked || status == Status::GoalBlocked) return {};

    std::vector<Finding> findings;
    const auto add = [&findings](Suspicion found) {
        if (found) findings.push_back(*std::move(found));
    };
    add(suspectUnreachableGoal(inquiry));
    if (diagnosis.seeksShortest) {
        for (const auto check :
             {suspectHexFormula, suspectScale, suspectLink, suspectCheapTerrain,
              suspectOverestimate, suspectStopRule, suspectInconsistency, suspectTurnState})
            add(check(inquiry));
    } else {
        add(suspectAlgorithm(inquiry));
    }
    add(suspectLongerPath(inquiry, hasErrors(findings)));
    add(suspectSqueeze(inquiry));
    if (!diagnosis.result.found() || !diagnosis.seeksShortest) return findings;

    add(suspectWeakness(inquiry));
    add(suspectTies(inquiry));
    if (diagnosis.excess() > 0 || hasErrors(findings) ||
        inquiry.options.algorithm == Algorithm::ThetaStar)
        return findings;
    add(suspectCostlyGoal(inquiry));
    add(suspectZigzag(inquiry));
    return findings;
}

} // namespace pathscope::detail
