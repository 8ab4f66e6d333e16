#include "pathscope/analysis/detail/verdict/checks/checks.hpp"
#include "pathscope/analysis/detail/verdict/fixes.hpp"
#include "pathscope/base/detail/text.hpp"
#include <algorithm>
#include <iterator>
#include <vector>

namespace pathscope::detail {

Suspicion suspectLongerPath(const Inquiry& inquiry, bool hasFault) {
    const Diagnosis& diagnosis = inquiry.diagnosis;
    if (diagnosis.excess() == 0) return std::nullopt;
    const bool isExplained = (inquiry.options.weight > 1 || !diagnosis.seeksShortest) && !hasFault;
    const auto parting = std::ranges::mismatch(diagnosis.result.path, diagnosis.shortestPath).in1;
    // Where H is safe, the one fix is to mend whatever else a shortest path needs.
    const bool blamesEstimate = diagnosis.heuristic.overestimatedCells > 0 ||
                                diagnosis.heuristic.inconsistentEdges > 0 ||
                                !diagnosis.seeksShortest;
    return Finding{FindingKind::LongerPath,
                   isExplained ? Severity::Advice : Severity::Error,
                   "The path is not the shortest",
                   diagnosis.describePath(),
                   *std::prev(parting),
                   blamesEstimate
                       ? heuristicFixes(diagnosis)
                       : std::vector{fixWith(diagnosis, "Make it shortest", inquiry.options)}};
}

} // namespace pathscope::detail
