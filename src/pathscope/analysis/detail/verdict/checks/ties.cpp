#include "pathscope/analysis/detail/verdict/checks/checks.hpp"
#include "pathscope/analysis/detail/verdict/fixes.hpp"
#include "pathscope/base/detail/text.hpp"
#include "pathscope/search/detail/options/option_table.hpp"
#include <utility>

namespace pathscope::detail {

Suspicion suspectTies(const Inquiry& inquiry) {
    const Diagnosis& diagnosis = inquiry.diagnosis;
    const std::uint64_t expanded = diagnosis.result.expanded;
    const std::uint64_t ties = diagnosis.profile.count(Work::Tie);
    const std::uint64_t pathCells = diagnosis.result.path.size();
    if (ties < pathCells + kWorthSaving || 4 * (ties - pathCells) < expanded) return std::nullopt;

    // Each rule is tried as its fix would apply it, so that no other rule is better afterward.
    std::optional<Fix> best;
    std::uint64_t fewest = expanded;
    for (const TieRule rule : {TieRule::HighG, TieRule::Newest, TieRule::Straight}) {
        SearchOptions other = inquiry.options;
        other.ties = rule;
        Fix fix = fixWith(diagnosis, valueLabel(other, "ties"), other);
        if (const std::uint64_t count = inquiry.resultWith(inquiry.optionsAfter(fix)).expanded;
            count < fewest) {
            fewest = count;
            best = std::move(fix);
        }
    }
    if (!best || expanded - fewest < kWorthSaving || 4 * (expanded - fewest) < expanded)
        return std::nullopt;
    return Finding{FindingKind::TieFlood,
                   Severity::Advice,
                   "Ties flood the open ground",
                   concat(formatCount(ties), " of ", countOf(expanded, "expansion"),
                          " have the same F as the path. With ", formatFlags(best->settings),
                          " the search expands ", inquiry.countPlaces(fewest), '.'),
                   {},
                   {*best}};
}

} // namespace pathscope::detail
