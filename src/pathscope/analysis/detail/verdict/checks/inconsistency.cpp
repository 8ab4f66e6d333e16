#include "pathscope/analysis/detail/verdict/checks/checks.hpp"
#include "pathscope/analysis/detail/verdict/fixes.hpp"
#include "pathscope/base/detail/text.hpp"

namespace pathscope::detail {

Suspicion suspectInconsistency(const Inquiry& inquiry) {
    const HeuristicCheck& check = inquiry.diagnosis.heuristic;
    if (check.inconsistentEdges == 0) return std::nullopt;
    const bool reopens = inquiry.options.reopen;
    const bool isFault = inquiry.isFaultBeyond(check.largestConsistentWeight) && !reopens;
    return Finding{FindingKind::Inconsistent,
                   isFault ? Severity::Error : Severity::Advice,
                   "H is inconsistent",
                   concat("H falls by more than the step costs on ",
                          countOf(check.inconsistentEdges, "step"), ", so a ", inquiry.names.noun(),
                          " can be closed too early and ",
                          reopens ? "expanded again." : "keep a G that is too high."),
                   check.mostInconsistent,
                   {safeHeuristicFix(inquiry.diagnosis)}};
}

} // namespace pathscope::detail
