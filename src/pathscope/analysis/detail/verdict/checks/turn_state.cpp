#include "pathscope/analysis/detail/verdict/checks/checks.hpp"
#include "pathscope/analysis/detail/verdict/fixes.hpp"
#include "pathscope/base/detail/text.hpp"
#include <algorithm>
#include <iterator>

namespace pathscope::detail {

Suspicion suspectTurnState(const Inquiry& inquiry) {
    const Diagnosis& diagnosis = inquiry.diagnosis;
    if (!forgetsHeadings(inquiry.options)) return std::nullopt;
    SearchOptions remembering = inquiry.options;
    remembering.turnState = TurnState::Heading;
    Finding finding{FindingKind::OneStateACell,
                    Severity::Advice,
                    "A turn cost, with one state a cell",
                    "Each cell keeps only its cheapest arrival, though a costlier one may face the "
                    "right way and save a turn.",
                    {},
                    {fixWith(diagnosis, "Keep a G for each heading", remembering)}};
    finding.codeFix =
        "Key G, the parent and the closed set by the cell and the direction of the step into it.";

    // Only the state differs in this trial, so what it saves is not some other fault's doing.
    const SearchResult better =
        diagnosis.excess() > 0 ? inquiry.resultWith(remembering) : diagnosis.result;
    if (!better.found() || excessOver(diagnosis.result.cost, better.cost) == 0) {
        finding.message += " That loses nothing here, but can elsewhere.";
        return finding;
    }
    finding.severity = Severity::Error;
    finding.message += concat(" Here that loses ", diagnosis.result.cost - better.cost,
                              ": a G for each heading finds a path of ", better.cost, '.');
    finding.cell = *std::prev(std::ranges::mismatch(diagnosis.result.path, better.path).in1);
    return finding;
}

} // namespace pathscope::detail
