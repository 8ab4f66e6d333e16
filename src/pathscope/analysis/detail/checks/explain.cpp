#include "pathscope/analysis/detail/checks/explain.hpp"

#include "pathscope/base/detail/text.hpp"
#include <algorithm>
#include <utility>

namespace pathscope::detail {
namespace {

bool isUnexplained(const Finding& finding, FindingKinds kinds) {
    return !finding.cause && !finding.effectOf && std::ranges::count(kinds, finding.kind) > 0;
}

Finding* gravestUnexplained(Examination& exam, FindingKinds symptoms) {
    Finding* gravest = nullptr;
    for (const FindingKind kind : symptoms)
        for (Finding& finding : exam.log.findings)
            if (isUnexplained(finding, {kind}) &&
                (gravest == nullptr || finding.severity < gravest->severity))
                gravest = &finding;
    return gravest;
}

void setCause(Finding& finding, Cause cause) {
    finding.cause = cause;
    finding.headline = textOf(cause).headline;
    finding.codeFix = textOf(cause).fix;
}

} // namespace

Finding* explain(Examination& exam, Cause cause, FindingKinds symptoms, FindingKinds effects,
                 const std::string& evidence) {
    Finding* main = gravestUnexplained(exam, symptoms);
    if (main == nullptr) return nullptr;
    setCause(*main, cause);
    main->message = concat(evidence, ' ', main->message);
    for (Finding& finding : exam.log.findings)
        if (isUnexplained(finding, symptoms) || isUnexplained(finding, effects))
            finding.effectOf = cause;
    return main;
}

Finding* explainAs(Examination& exam, FindingKind kind, Cause cause, FindingKinds symptoms,
                   FindingKinds effects, const std::string& evidence) {
    const Finding* gravest = gravestUnexplained(exam, symptoms);
    if (gravest == nullptr || exam.context.own == nullptr)
        return explain(exam, cause, symptoms, effects, evidence);
    Finding symptom = *gravest;
    symptom.effectOf = cause;
    exam.log.findings.push_back(std::move(symptom));
    Finding* main = explain(exam, cause, symptoms, effects, evidence);
    main->kind = kind;
    main->message = evidence;
    return main;
}

Finding& addCause(Examination& exam, Cause cause, FindingKind kind, Severity severity,
                  Sighting sighting) {
    Finding& finding =
        exam.log.findings.emplace_back(exam.log.findingOf(kind, severity, std::move(sighting)));
    setCause(finding, cause);
    return finding;
}

std::uint64_t expansionsOf(const Examination& exam) {
    return exam.search.expansions - (exam.history.wasExpanded(exam.history.target) ? 1 : 0);
}

} // namespace pathscope::detail
