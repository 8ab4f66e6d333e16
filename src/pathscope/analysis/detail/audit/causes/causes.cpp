#include "pathscope/analysis/detail/audit/causes/causes.hpp"

#include "pathscope/base/detail/text.hpp"
#include <utility>

namespace pathscope::detail {

Finding* explain(Examination& exam, Cause cause, FindingKinds symptoms, FindingKinds effects,
                 const std::string& evidence) {
    const auto unexplained = [&](FindingKind kind) {
        Finding* finding = exam.log.find(kind);
        return finding != nullptr && !finding->cause && !finding->effectOf ? finding : nullptr;
    };
    Finding* main = nullptr;
    for (const FindingKind kind : symptoms)
        if (Finding* finding = unexplained(kind);
            finding != nullptr && (main == nullptr || finding->severity < main->severity))
            main = finding;
    if (main == nullptr) return nullptr;
    main->cause = cause;
    main->headline = textOf(cause).headline;
    main->codeFix = textOf(cause).fix;
    main->message = concat(evidence, ' ', main->message);
    for (const FindingKinds kinds : {symptoms, effects})
        for (const FindingKind kind : kinds)
            if (Finding* effect = unexplained(kind)) effect->effectOf = cause;
    return main;
}

Finding& addCause(Examination& exam, Cause cause, FindingKind kind, Severity severity,
                  Sighting sighting) {
    Finding& finding =
        exam.log.findings.emplace_back(exam.log.findingOf(kind, severity, std::move(sighting)));
    finding.cause = cause;
    finding.headline = textOf(cause).headline;
    finding.codeFix = textOf(cause).fix;
    return finding;
}

} // namespace pathscope::detail
