#include "pathscope/analysis/detail/audit/checked_cause.hpp"

#include <utility>

namespace pathscope::detail {

void addCheckedCause(const RecordedSearch& search, Audit& audit) {
    if (!search.checked) return;
    const CheckedCause& checked = *search.checked;
    std::optional<Cause> cause;
    for (std::size_t index = 0; index < kCauseCount; ++index)
        if (nameOf(static_cast<Cause>(index)) == checked.cause) cause = static_cast<Cause>(index);
    // With events, the audit's own finding of the cause has a step to go to and a fix to compare.
    if (audit.hasErrors() &&
        (!cause || (audit.findings.front().cause == cause && !search.events.empty())))
        return;

    Finding first{search.hasEnded() ? FindingKind::BrokenPath : FindingKind::Unfinished,
                  Severity::Error, checked.headline, "Found by a check: " + checked.message,
                  search.onGrid(search.start)};
    first.evidence = Evidence{};
    first.codeFix = checked.fix;
    first.cause = cause;
    if (audit.hasErrors()) first.kind = audit.findings.front().kind;
    std::erase_if(audit.findings, [](const Finding& finding) {
        return finding.severity != Severity::Error || finding.cause;
    });
    for (Finding& finding : audit.findings) finding.effectOf = cause;
    audit.findings.insert(audit.findings.begin(), std::move(first));
}

} // namespace pathscope::detail
