#include "pathscope/analysis/detail/audit/symptoms/examination.hpp"
#include "pathscope/base/detail/text.hpp"

namespace pathscope::detail {

namespace {

void checkAgainstTruth(Examination& exam, const Entry& entry,
                       const std::function<std::optional<double>(Cell)>& truth) {
    const Precision& precision = exam.precision;
    const Prepared& map = exam.rules.map();
    // An H that knows the heading may count a turn that the cell alone does not need.
    // One in the game's units may aim at any point of the goal's cell.
    const double withinCell = exam.search.cellSize ? exam.rules.movement().straight : 0;
    const double h = entry.h - exam.rules.movement().turnCost - withinCell;
    const double size = entry.h == entry.givenH ? 0 : entry.f;
    const double least = map.scale.toCost(map.space->lowerBound(
        exam.rules.toGrid(entry.cell), exam.rules.toGrid(exam.history.target)));
    if (!precision.isAbove(h, least, size) || !exam.rules.isFree(entry.cell)) return;
    const auto remaining = truth(entry.cell);
    if (!remaining || !precision.isAbove(h, *remaining, size)) return;
    const double weight = exam.declaredWeight();
    const bool isExplained = !precision.isAbove(h, weight * kTieBreakingWeight * *remaining, size);
    const Severity severity = isExplained ? Severity::Advice : Severity::Error;
    exam.log.report(FindingKind::Overestimate, severity, [&] {
        Sighting sighting = overestimateAt(exam, entry.cell, entry.h, *remaining, severity);
        sighting.step = entry.step;
        return sighting;
    });
}

} // namespace

void checkFall(Examination& exam, Step step, const Entry& here, const Entry& there, double cost) {
    const Precision& precision = exam.precision;
    const double size =
        here.h == here.givenH && there.h == there.givenH ? 0 : std::max(here.f, there.f);
    if (!precision.isAbove(here.h, there.h + cost, size) || !here.hasH || !there.hasH) return;
    const double weight = exam.declaredWeight();
    // Where steps cost 10 or more, whole numbers are the usual way to write a fraction.
    const double rounding = precision.hIsWhole && precision.gIsWhole && cost >= 10 ? 1 : 0;
    const bool isExplained = !precision.isAbove(
        here.h, there.h + weight * std::max(kTieBreakingWeight * cost, cost + rounding), size);
    exam.log.report(
        FindingKind::Inconsistent, isExplained ? Severity::Advice : Severity::Error, [&] {
            return Sighting{step, here.cell,
                            concat("H falls by ", here.h - there.h, " from ", exam.name(here.cell),
                                   " to ", exam.name(there.cell), ", a step that costs ", cost, '.',
                                   isExplained && weight > 1
                                       ? concat(" The weight of ", weight, " explains that.")
                                       : ""),
                            cost, here.h - there.h};
        });
}

Sighting overestimateAt(const Examination& exam, Cell cell, double h, double remaining,
                        Severity severity) {
    std::string message = concat("The H of ", exam.name(cell), " is ", h,
                                 ", and the true remaining cost is ", remaining, '.');
    if (severity == Severity::Advice && exam.declaredWeight() > 1)
        message += concat(" The weight of ", exam.declaredWeight(),
                          " explains that: it trades length for speed, and a path may cost up to "
                          "that many times the shortest.");
    else if (severity == Severity::Advice)
        message += " That is within 1%, as when H is nudged to break ties, so a path is at most 1% "
                   "longer.";
    return {0, cell, message, remaining, h};
}

void findHeuristicSymptoms(Examination& exam,
                           const std::function<std::optional<double>(Cell)>& truth) {
    const SearchHistory& history = exam.history;
    const bool checksTruth = exam.log.checks(FindingKind::Overestimate) && exam.takesMapSteps();
    const bool hasHeadings = exam.rules.movement().turnCost > 0;
    for (const Entry& entry : history.entries) {
        if (!entry.hasH) continue;
        const Entry* before = entry.previous != kNoId && history.entries[entry.previous].hasH
                                  ? &history.entries[entry.previous]
                                  : nullptr;
        if (before != nullptr && exam.precision.isEqual(before->givenH, entry.givenH)) continue;
        if (before != nullptr &&
            !(hasHeadings &&
              !exam.precision.isAbove(std::abs(before->givenH - entry.givenH),
                                      2 * exam.rules.movement().turnCost * exam.declaredWeight())))
            exam.log.error(FindingKind::HChanged, [&] {
                return Sighting{entry.step, entry.cell,
                                concat("The H of ", exam.name(entry.cell), " was ", before->givenH,
                                       ", and is now ", entry.givenH, '.'),
                                before->givenH, entry.givenH};
            });
        if (entry.h < -1e-6)
            exam.log.error(FindingKind::NegativeH, [&] {
                return Sighting{entry.step,
                                entry.cell,
                                concat("The H of ", exam.name(entry.cell), " is ", entry.h, '.'),
                                {},
                                entry.h};
            });
        if (checksTruth) checkAgainstTruth(exam, entry, truth);
    }

    // Reopening makes up for an H that is inconsistent, and a nudge that breaks ties needs only one
    // word.
    Finding* inconsistent = exam.log.find(FindingKind::Inconsistent);
    if (inconsistent == nullptr) return;
    const bool reopens =
        exam.search.options.reopen || (history.reopenings > 0 && exam.closedButCheaper == 0);
    if (inconsistent->severity == Severity::Advice && exam.declaredWeight() == 1) {
        std::erase_if(exam.log.findings, [](const Finding& finding) {
            return finding.kind == FindingKind::Inconsistent;
        });
    } else if (reopens && !exam.log.hasError(FindingKind::Overestimate)) {
        inconsistent->severity = Severity::Advice;
        inconsistent->message += " The search reopens closed cells, so that costs only time.";
    }
}

} // namespace pathscope::detail
