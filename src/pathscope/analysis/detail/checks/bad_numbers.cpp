#include "pathscope/analysis/detail/checks/check_list.hpp"
#include "pathscope/analysis/detail/checks/explain.hpp"
#include "pathscope/base/detail/text.hpp"
#include <cmath>

namespace pathscope::detail {

void checkBadNumbers(Examination& exam) {
    const auto sightingOf = [&](const SearchHistory::BadNumber& bad, char letter) {
        return Sighting{bad.step, bad.cell,
                        concat("The ", letter, " of ", exam.name(bad.cell), " is ",
                               std::isnan(bad.value) ? "NaN" : "infinite", '.')};
    };
    if (const auto& bad = exam.history.badG) {
        Finding& finding = exam.log.findings.emplace_back(
            exam.log.findingOf(FindingKind::WrongG, Severity::Error, sightingOf(*bad, 'G')));
        finding.message += " No sum of steps gives that, so the other events are not judged.";
    }
    if (const auto& bad = exam.history.badH) {
        // An infinite H may mark a dead end on purpose.
        if (!std::isnan(bad->value) && !exam.history.wasExpanded(bad->cell) &&
            !exam.log.hasErrors())
            return;
        addCause(exam, Cause::HNotANumber, FindingKind::WrongH, Severity::Error,
                 sightingOf(*bad, 'H'))
            .message += " No order of the open list holds after that.";
        for (Finding& finding : exam.log.findings)
            if (!finding.cause && (finding.kind == FindingKind::LongerPath ||
                                   finding.kind == FindingKind::FalseNoPath))
                finding.effectOf = Cause::HNotANumber;
    }
}

} // namespace pathscope::detail
