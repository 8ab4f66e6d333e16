#include "pathscope/analysis/detail/audit/model/heuristic_fit.hpp"
#include "pathscope/analysis/detail/audit/symptoms/examination.hpp"
#include "pathscope/analysis/detail/audit/symptoms/path_lines.hpp"
#include "pathscope/analysis/detail/truth/shortest.hpp"
#include "pathscope/analysis/detail/verdict/diagnosis.hpp"
#include "pathscope/base/detail/text.hpp"
#include "pathscope/grid/detail/worlds/distance.hpp"
#include <algorithm>

namespace pathscope::detail {

namespace {

/// The open cell of least F at the end, other than the target.
const Entry* bestLeftOpen(const SearchHistory& history) {
    const Entry* best = nullptr;
    for (const Entry& entry : history.entries)
        if (entry.retiredAt == kNever && entry.cell != history.target &&
            (best == nullptr || entry.f < best->f))
            best = &entry;
    return best;
}

void reportMissedPath(Examination& exam) {
    const SearchHistory& history = exam.history;
    const double shortest = *exam.shortestCost;
    const bool standsStill = history.source == history.target;
    const bool quit = exam.misses.empty() && !history.expansions.empty() &&
                      (!exam.lastMisses.empty() || bestLeftOpen(history) != nullptr);
    std::string message =
        concat("The search found no path, and there is one that costs ", shortest, '.');
    if (standsStill) {
        message = concat("The start is the goal, ", exam.name(history.source),
                         ", and the search gave no path.");
    } else if (!history.expansions.empty() && history.expansions.back().cell == history.target) {
        message = concat("The search reached the goal, and returned an empty list or no path. The "
                         "shortest costs ",
                         shortest, '.');
    } else if (history.wasExpanded(history.target)) {
        message += " It expanded the goal and went on, so its test for the goal never passes.";
    } else if (quit) {
        const Expansion& last = history.expansions.back();
        message =
            concat("The search quit with a route left, which costs ", shortest,
                   ". It missed no neighbor until it stopped at ", exam.name(last.cell),
                   last.entry != kNoId ? concat(", with G ", history.entries[last.entry].g) : "",
                   ", after ", countOf(history.lastStep(), "expansion"), '.');
    }
    if (!exam.log.error(FindingKind::FalseNoPath, [&] {
            return Sighting{history.lastStep(), history.target, message, shortest};
        }))
        return;
    Finding& finding = *exam.log.find(FindingKind::FalseNoPath);
    if (history.wasExpanded(history.target))
        finding.codeFix = "Look at the test for the goal and at the loop over the parents. If the "
                          "path is smoothed, keep its last cell.";
    if (!standsStill) return;
    finding.headline = "The start is the goal";
    finding.codeFix =
        "Handle that before searching: if (start == goal) return a path of that one cell.";
}

/// A program that leaves out both ends has no place to list between two neighbors or, if it keeps
/// only corners, along a straight line.
bool hasNothingToList(const Examination& exam) {
    const PathHabits& habits = exam.context.memory.habits();
    const Cell from = exam.history.source;
    const Cell to = exam.history.target;
    if (!exam.search.events.empty() || !exam.search.world().hasGrid() ||
        !habits.leavesOutBothEnds())
        return false;
    const auto isFree = [&](Cell cell) { return exam.rules.isFree(cell); };
    return habits.skipsCells()
               ? std::ranges::all_of(cellsAlongLine(exam.rules.movement().hex, from, to, false),
                                     isFree)
               : static_cast<bool>(exam.rules.judge(from, to));
}

/// A sentence on why a correct search of this kind may give a longer path, or nothing.
std::string excuseForLength(const Examination& exam) {
    const RecordedSearch& search = exam.search;
    if (exam.context.steps == StepRules::Abstract)
        return " A search over abstract edges often gives up some length for speed.";
    const Graph* graph = search.grid->graph();
    if (graph != nullptr && !graph->nodes().front().polygon.empty() && search.events.empty() &&
        exam.context.own == nullptr)
        return " That is measured between the centers of faces, which the game may not use.";
    const Entry* end = exam.history.finalEntry(exam.history.target);
    const bool aimsPastEnd = search.goalRadius > 0 || (end != nullptr && end->h > 0);
    if (aimsPastEnd && exam.shortestToItsEnd &&
        !exam.precision.isAbove(*exam.path.cost, *exam.shortestToItsEnd))
        return " It is the shortest to where it ends, and another place to end at is nearer.";
    return {};
}

void checkLength(Examination& exam) {
    const double shortest = *exam.shortestCost;
    const double cost = *exam.path.cost;
    // Each addition can be off by a rounding error, on this path and on the shortest.
    const auto steps = static_cast<double>(exam.path.cells.size());
    const double allowed =
        shortest + (exam.precision.gIsWhole && shortest < 1.6e7 && exam.history.hasOpens()
                        ? 0
                        : steps * (6e-8 * shortest + exam.precision.slack / 2));
    if (!exam.precision.isAbove(cost, allowed)) return;
    exam.path.isLonger = true;
    const std::optional<double> maxExcess = exam.context.maxExcess;
    if (maxExcess && !exam.precision.isAbove(cost, allowed * (1 + *maxExcess / 100))) return;
    const double weight = exam.declaredWeight();
    const bool isNudged = exam.log.count(FindingKind::Overestimate) > 0 && !exam.log.hasErrors();
    const bool isWithinWeight =
        !exam.precision.isAbove(cost, allowed * weight * (isNudged ? kTieBreakingWeight : 1));
    const std::string excuse = isWithinWeight && weight > 1
                                   ? concat(" The weight of ", weight, " explains that.")
                                   : excuseForLength(exam);
    const bool isExplained = !maxExcess && (isWithinWeight || !excuse.empty());
    exam.log.report(FindingKind::LongerPath, isExplained ? Severity::Advice : Severity::Error, [&] {
        return Sighting{
            exam.history.lastStep(), exam.history.target,
            concat("The path costs ", cost, ", and the shortest ", shortest, '.', excuse), shortest,
            cost};
    });
}

/// If every step into the target costs the same, the first cell to see it is as good as any.
bool lastStepsAreEqual(const Examination& exam) {
    const Prepared& map = exam.rules.map();
    if (map.options.movement.turnCost > 0) return false;
    ArcBuffer buffer;
    const auto arcs =
        map.ground->edgesInto(map.ground->nodeAt(exam.rules.toGrid(exam.history.target)), buffer);
    return map.grid->graph() == nullptr &&
           std::ranges::all_of(arcs, [&](const Arc& arc) { return arc.cost == arcs.front().cost; });
}

/// The cell of least F that was left open, and that F. pathscope's own search knows it even without
/// its events.
std::optional<std::pair<Cell, double>> leastOpenF(const Examination& exam) {
    if (const Diagnosis* own = exam.context.own; own != nullptr && exam.search.events.empty()) {
        const Profile& profile = own->profile;
        if (!profile.bestOpenCell || own->map->options.stop != StopRule::Opened)
            return std::nullopt;
        return std::pair(exam.rules.toUser(*profile.bestOpenCell), profile.bestOpenF);
    }
    const Entry* best = bestLeftOpen(exam.history);
    if (best == nullptr || exam.history.expansions.empty()) return std::nullopt;
    return std::pair(best->cell, best->f);
}

void checkStop(Examination& exam) {
    const SearchHistory& history = exam.history;
    const auto best = leastOpenF(exam);
    const Entry* goal = history.finalEntry(history.target);
    if (!best || exam.path.endsBesideTarget || history.wasExpanded(history.target)) return;
    if (!exam.takesMapSteps() && goal == nullptr) return;
    const double cost = exam.takesMapSteps() ? *exam.path.cost + history.baseG : goal->g;
    // Without the goal's own G, the cost is a long sum that has rounding errors of its own.
    const double size =
        goal != nullptr ? 0 : cost * static_cast<double>(exam.path.cells.size()) / 100;
    if (!exam.precision.isAbove(goal != nullptr ? std::min(goal->f, cost + goal->h) : cost,
                                best->second, size))
        return;
    const bool isHarmless =
        !exam.log.hasError(FindingKind::LongerPath) &&
        (exam.search.options.stop == StopRule::Opened || lastStepsAreEqual(exam));
    exam.log.report(FindingKind::EarlyStop, isHarmless ? Severity::Advice : Severity::Error, [&] {
        return Sighting{history.lastStep(), best->first,
                        concat("The search ended at cost ", cost - history.baseG, " while ",
                               exam.name(best->first), " was open with F ", best->second, '.'),
                        cost - history.baseG, best->second};
    });
}

/// Whether some expanded cell is nearer to the goal than this one by H and by every distance.
bool isFarFromBest(const Examination& exam, const Entry& end) {
    const SearchHistory& history = exam.history;
    const auto distanceOf = [&](Cell cell, Metric metric) {
        return lengthOf(positionOf(exam.search, cell) - positionOf(exam.search, history.target),
                        metric);
    };
    const auto isBeatenBy = [&](Metric metric) {
        return std::ranges::any_of(history.expansions, [&](const Expansion& other) {
            return distanceOf(other.cell, metric) < distanceOf(end.cell, metric);
        });
    };
    return std::ranges::all_of(kMetrics, isBeatenBy) &&
           (end.h == 0 || std::ranges::any_of(history.entries, [&](const Entry& other) {
                return other.hasH && other.h < end.h;
            }));
}

/// With no route, a search may give the way to the nearest cell that it can reach. The way to
/// wherever it happened to stop is a mistake.
void forgivePartialPath(Examination& exam) {
    const SearchHistory& history = exam.history;
    if (!exam.path.strayEnd || exam.path.isIllegal || exam.shortestCost) return;
    const bool hasTriedAll = !history.expansions.empty() && bestLeftOpen(history) == nullptr;
    const Entry* end = history.finalEntry(*exam.path.strayEnd);
    if (hasTriedAll && end != nullptr && end->cell == history.expansions.back().cell &&
        !exam.search.hasMadeUpPositions && isFarFromBest(exam, *end))
        return;
    if (!hasTriedAll && exam.rules.isFree(history.target) &&
        !(exam.lacksRoute && history.expansions.empty()))
        return;
    std::erase_if(exam.log.findings,
                  [](const Finding& finding) { return finding.kind == FindingKind::BrokenPath; });
}

} // namespace

void findEndingSymptoms(Examination& exam) {
    forgivePartialPath(exam);
    if (exam.shortestCost && exam.search.deniesPath() && !hasNothingToList(exam))
        reportMissedPath(exam);
    if (exam.shortestCost && exam.path.cost && !exam.line) checkLength(exam);
    // These faults only make paths longer, so they matter no more than the length does.
    if (exam.context.maxExcess && exam.log.count(FindingKind::LongerPath) == 0)
        for (const FindingKind kind :
             {FindingKind::Overestimate, FindingKind::Inconsistent, FindingKind::EarlyStop})
            exam.log.tolerate(kind);
    if (exam.path.cost || (!exam.takesMapSteps() && exam.search.claimsPath())) checkStop(exam);
}

} // namespace pathscope::detail
