#include "pathscope/analysis/detail/audit/symptoms/examination.hpp"
#include "pathscope/analysis/detail/verdict/diagnosis.hpp"
#include "pathscope/base/detail/text.hpp"
#include <algorithm>

namespace pathscope::detail {
namespace {

/// Adds a symptom unless the events showed one of its kind that is as grave. Returns the finding
/// that stands for it.
Finding& addIfMissing(Examination& exam, FindingKind kind, Severity severity, Sighting sighting) {
    for (Finding& finding : exam.log.findings)
        if (finding.kind == kind && finding.severity <= severity) return finding;
    return exam.log.findings.emplace_back(exam.log.findingOf(kind, severity, std::move(sighting)));
}

} // namespace

void findWholeMapSymptoms(Examination& exam) {
    const Diagnosis& own = *exam.context.own;
    const HeuristicCheck& check = own.heuristic;
    const SearchOptions& options = own.map->options;
    const World names = own.map->world();
    const auto severityBeyond = [&](std::optional<double> largestWeight) {
        const double allowed =
            largestWeight.value_or(kMaxWeight) * exam.declaredWeight() * kTieBreakingWeight;
        return excessOver(options.weight, allowed) > 0 ? Severity::Error : Severity::Advice;
    };
    const Severity overestimate = severityBeyond(check.largestSafeWeight);
    if (check.overestimatedCells > 0) {
        const Cell cell = check.mostOverestimated;
        const Sighting sighting =
            overestimateAt(exam, exam.rules.toUser(cell), own.estimateAt(cell),
                           own.remainingFrom(cell).value_or(0), overestimate);
        addIfMissing(exam, FindingKind::Overestimate, overestimate, sighting).message +=
            concat(" H overestimates on ", countOf(check.overestimatedCells, names.noun()), '.');
    }

    const Severity inconsistency = severityBeyond(check.largestConsistentWeight);
    if (check.inconsistentEdges == 0 ||
        (inconsistency == Severity::Advice && exam.declaredWeight() == 1))
        return;
    addIfMissing(
        exam, FindingKind::Inconsistent, options.reopen ? Severity::Advice : inconsistency,
        {0, exam.rules.toUser(check.mostInconsistent),
         concat("H falls by more than the step costs on ", countOf(check.inconsistentEdges, "step"),
                ", so a ", names.noun(), " can be closed too early and ",
                options.reopen ? "expanded again." : "keep a G that is too high.")});
}

} // namespace pathscope::detail
