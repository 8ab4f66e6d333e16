#include "pathscope/analysis/detail/audit/reruns.hpp"
#include "pathscope/analysis/detail/checks/check_list.hpp"
#include "pathscope/analysis/detail/checks/explain.hpp"
#include "pathscope/analysis/detail/verdict/diagnosis.hpp"
#include "pathscope/base/detail/text.hpp"
#include "pathscope/search/detail/options/option_table.hpp"
#include <algorithm>

namespace pathscope::detail {
namespace {

/// The H of a cell beside the start, and the H that is safe there.
struct FirstEstimate {
    Cell cell;
    double h = 0;
    double safe = 0;

    bool isWeak() const { return h < 0.99 * safe; }
};

std::optional<FirstEstimate> firstEstimate(const Examination& exam) {
    Estimator safe;
    if (!exam.safeExpansions || exam.rules.movement().turnCost > 0 ||
        !safe.aim(exam.rules.sharedMap(), exam.query()))
        return std::nullopt;
    const bool hasEvents = exam.history.hasOpens();
    const Cell cell = hasEvents ? exam.history.entries[1].cell : exam.history.source;
    const Cell onGrid = exam.rules.toGrid(cell);
    return FirstEstimate{
        cell, hasEvents ? exam.history.entries[1].h : exam.context.own->estimateAt(onGrid),
        exam.rules.map().scale.toCost(safe(onGrid))};
}

} // namespace

void checkPastTheGoal(Examination& exam) {
    const SearchHistory& history = exam.history;
    const auto goal = std::ranges::find(history.expansions, history.target, &Expansion::cell);
    const auto step = static_cast<Step>(goal - history.expansions.begin() + 1);
    if (step + kLeastSaving > history.lastStep()) return;
    addCause(exam, Cause::PastTheGoal, FindingKind::WastedWork, Severity::Advice,
             {step, history.target,
              concat("It took the goal at step ", formatCount(step), ", and went on to step ",
                     formatCount(history.lastStep()), '.'),
              step, history.lastStep()});
    // A rerun that stops at the goal would get the credit for that.
    exam.safeExpansions.reset();
}

void checkWeakHeuristic(Examination& exam) {
    const auto estimate = firstEstimate(exam);
    if (!estimate || !estimate->isWeak()) return;
    const std::uint64_t expanded = expansionsOf(exam);
    const std::uint64_t fewer = *exam.safeExpansions;
    // An H of half the safe one or less is a mistake of units or no estimate at all, so a smaller
    // gain is worth a word.
    const bool isWorthIt =
        estimate->h <= estimate->safe / 2
            ? savesAtLeast(0.20, fewer, expanded) && expanded - fewer >= kLeastSaving / 2
            : savesAtLeast(1.0 / 3, fewer, expanded) && expanded - fewer >= kLeastSaving;
    if (!isWorthIt) return;
    addCause(exam, Cause::WeakHeuristic, FindingKind::WeakHeuristic, Severity::Advice,
             {1, estimate->cell,
              concat("The H of ", exam.name(estimate->cell), " is ", estimate->h, ", where ",
                     estimate->safe, " is safe. With the heuristic \"",
                     optionValue(exam.rules.map().options, "heuristic"), "\" the search expands ",
                     formatCount(fewer), " instead of ", formatCount(expanded),
                     ", for a path as short."),
              static_cast<double>(fewer), static_cast<double>(expanded)});
}

void checkTieFlood(Examination& exam) {
    const SearchHistory& history = exam.history;
    const Diagnosis* own = exam.context.own;
    const auto isTie = [&](const Expansion& expansion) {
        return expansion.isFresh && exam.precision.isEqual(history.entries[expansion.entry].f,
                                                           *exam.shortestCost + history.baseG);
    };
    const auto ties =
        history.hasOpens()
            ? static_cast<std::uint64_t>(std::ranges::count_if(history.expansions, isTie))
            : own->profile.count(Work::Tie);
    const std::uint64_t expanded = expansionsOf(exam);
    const std::uint64_t onPath = exam.path.cells.size();
    if (ties < onPath + kLeastSaving || 4 * (ties - onPath) < expanded) return;
    const auto estimate = firstEstimate(exam);
    if (!estimate || estimate->isWeak()) return;

    const auto expansionsOn = [&](const std::shared_ptr<const Prepared>& map) {
        const SearchResult rerun = exam.context.reruns.runWithHighG(map, exam.query());
        return rerun.found() ? rerun.expanded : expanded;
    };
    const auto isWorthIt = [&](std::uint64_t count) {
        return count + kLeastSaving <= expanded && savesAtLeast(0.25, count, expanded);
    };
    std::uint64_t fewer = expansionsOn(exam.rules.sharedMap());
    // pathscope's own H may be stronger than any formula.
    if (!isWorthIt(fewer) && own != nullptr) fewer = expansionsOn(own->map);
    if (!isWorthIt(fewer)) return;

    const auto first = std::ranges::find_if(history.expansions, isTie);
    addCause(
        exam, Cause::TieFlood, FindingKind::TieFlood, Severity::Advice,
        {static_cast<Step>(first - history.expansions.begin() + 1),
         first != history.expansions.end() ? first->cell : history.source,
         concat(
             "It takes ", formatCount(ties), " different ", exam.rules.map().world().noun(),
             "s with the same F as the path. With ties going to the highest G, the search expands ",
             formatCount(fewer), " instead of ", formatCount(expanded), '.'),
         static_cast<double>(fewer), static_cast<double>(expanded)});
}

} // namespace pathscope::detail
