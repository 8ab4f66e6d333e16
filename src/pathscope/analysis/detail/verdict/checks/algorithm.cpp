#include "pathscope/analysis/detail/verdict/checks/checks.hpp"
#include "pathscope/analysis/detail/verdict/fixes.hpp"
#include "pathscope/base/detail/text.hpp"

namespace pathscope::detail {

Suspicion suspectAlgorithm(const Inquiry& inquiry) {
    return Finding{
        FindingKind::InexactAlgorithm,
        Severity::Advice,
        "May miss the shortest path",
        inquiry.options.algorithm == Algorithm::Greedy
            ? "Greedy best-first follows H alone, and ignores what the way so far has cost."
            : "Breadth-first search counts moves, and here some moves cost more than others.",
        {},
        {safeHeuristicFix(inquiry.diagnosis)}};
}

} // namespace pathscope::detail
