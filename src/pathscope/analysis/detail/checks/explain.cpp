#include "pathscope/analysis/detail/checks/explain.hpp"

#include "pathscope/base/detail/text.hpp"
#include <algorithm>
#include <span>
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

void explainEither(Examination& exam, std::vector<Suspect> suspects, FindingKinds symptoms,
                   FindingKinds effects) {
    const Finding* gravest = gravestUnexplained(exam, symptoms);
    if (gravest == nullptr || suspects.empty()) return;
    exam.isAmbiguous = exam.isAmbiguous || suspects.size() > 1;
    const auto proofsOf = [&](const Suspect& suspect) {
        return exam.context.trace.proven[static_cast<std::size_t>(suspect.cause)];
    };
    const std::uint32_t most = proofsOf(std::ranges::max(suspects, {}, proofsOf));
    std::erase_if(suspects, [&](const Suspect& suspect) { return proofsOf(suspect) < most; });
    std::vector<std::string_view> names;
    names.reserve(suspects.size());
    for (const Suspect& suspect : suspects) names.push_back(nameOf(suspect.cause));
    const Finding symptom = *gravest;
    const std::string doubt = names.size() > 1 ? concat(" This search fits ", join(names, " and "),
                                                        " alike; more searches would tell which.")
                                               : "";
    explain(exam, suspects.front().cause, symptoms, effects, suspects.front().evidence)->message +=
        doubt;
    for (const Suspect& rival : std::span(suspects).subspan(1)) {
        Finding& finding = exam.log.findings.emplace_back(symptom);
        setCause(finding, rival.cause);
        finding.message = concat(rival.evidence, ' ', symptom.message, doubt);
    }
}

bool hasUnexplained(const Examination& exam, FindingKind kind) {
    return std::ranges::any_of(exam.log.findings, [&](const Finding& finding) {
        return isUnexplained(finding, {kind}) && finding.severity == Severity::Error;
    });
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
