#include "pathscope/analysis/detail/verdict/checks/checks.hpp"
#include "pathscope/analysis/detail/verdict/fixes.hpp"
#include "pathscope/base/detail/text.hpp"
#include <algorithm>

namespace pathscope::detail {

Suspicion suspectWeakness(const Inquiry& inquiry) {
    const Diagnosis& diagnosis = inquiry.diagnosis;
    const Fix fix = safeHeuristicFix(diagnosis);
    const SearchOptions strong = inquiry.optionsAfter(fix);
    const bool needsTables =
        knowsTheMap(strong.chosenHeuristic()) && strong.chosenHeuristic() != Heuristic::Links;
    const auto strongMap =
        fix.settings.empty() || needsTables ? nullptr : inquiry.prepareWith(strong);
    Estimator strongEstimate;
    if (!strongMap || !strongEstimate.aim(strongMap, diagnosis.query)) return std::nullopt;

    const double possible = strongMap->scale.toCost(strongEstimate(diagnosis.query.start));
    const double actual = diagnosis.estimateAt(diagnosis.query.start);
    if (actual >= 0.99 * possible) return std::nullopt;
    const std::uint64_t expanded = diagnosis.result.expanded;
    const std::uint64_t fewer = inquiry.solveOn(strongMap).expanded;
    if (fewer >= expanded ||
        (actual > possible / 2 && (2 * fewer > expanded || expanded - fewer < kWorthSaving)))
        return std::nullopt;

    SearchOptions dijkstra = inquiry.options;
    dijkstra.algorithm = Algorithm::Dijkstra;
    const std::uint64_t percent = std::max<std::uint64_t>(
        100 * expanded / std::max<std::uint64_t>(inquiry.resultWith(dijkstra).expanded, 1), 1);
    const bool usesHeuristic = inquiry.options.usesHeuristic();
    return Finding{
        FindingKind::WeakHeuristic,
        Severity::Advice,
        percent >= 60 && usesHeuristic ? "This is nearly Dijkstra" : "A stronger heuristic is safe",
        concat(usesHeuristic
                   ? concat("H is so low that the search does ", percent, "% of Dijkstra's work.")
                   : "Without an estimate the search spreads evenly.",
               " The fix expands ", inquiry.countPlaces(fewer), " instead of ",
               formatCount(expanded), '.'),
        {},
        {fix}};
}

} // namespace pathscope::detail
