#include "pathscope/analysis/detail/checks/check_list.hpp"
#include "pathscope/analysis/detail/checks/explain.hpp"
#include "pathscope/base/detail/text.hpp"
#include <algorithm>

namespace pathscope::detail {

void checkClosedSet(Examination& exam) {
    using enum FindingKind;
    const SearchHistory& history = exam.history;
    if (exam.log.count(ExpandedTwice) == 0) {
        // The goal may be reached before a cell's second turn comes, with the parents already in a
        // loop.
        if (const auto count = std::ranges::count(history.cells, true, &CellRecord::cameBack);
            count > 0 && !exam.path.strayEnd)
            explain(exam, Cause::ClosedSetBroken, {BrokenPath}, {LongerPath, IllegalMove},
                    concat("Cells are opened again after being expanded (", count,
                           " in all), which leaves their parents in a loop."));
        return;
    }
    const Expansion& worst = *std::ranges::max_element(history.expansions, {}, &Expansion::repeat);
    const auto cells = std::ranges::count(history.expansions, 0U, &Expansion::repeat);
    explain(exam, Cause::ClosedSetBroken, {ExpandedTwice},
            {WrongG, WorseUpdate, MissedImprovement, WrongOrder, EarlyStop, FalseNoPath, LongerPath,
             BrokenPath},
            concat("The search made ", countOf(history.lastStep(), "expansion"), " of ",
                   countOf(static_cast<std::uint64_t>(cells), exam.rules.map().world().noun()),
                   ", and expanded ", exam.name(worst.cell), ' ', countOf(worst.repeat + 1, "time"),
                   '.'));
}

void checkOverwrites(Examination& exam) {
    using enum FindingKind;
    if (exam.history.updateRule != UpdateRule::KeepsLatest || !exam.log.checks(WorseUpdate)) return;
    bool overwritesOpenCells = false;
    for (const Entry& entry : exam.history.entries) {
        if (entry.previous == kNoId) continue;
        const Entry& earlier = exam.history.entries[entry.previous];
        const double before = earlier.g;
        if (!exam.precision.isAbove(entry.g, before)) continue;
        overwritesOpenCells =
            overwritesOpenCells || (earlier.retiredAt == entry.step && earlier.step != entry.step &&
                                    entry.retiredAt != entry.step);

        exam.log.error(WorseUpdate, [&] {
            return Sighting{entry.step, entry.cell,
                            concat("The G of ", exam.name(entry.cell), " rose from ", before,
                                   " to ", entry.g, '.'),
                            before, entry.g};
        });
    }
    explain(exam, overwritesOpenCells ? Cause::AlwaysOverwrites : Cause::ClosedSetBroken,
            {WorseUpdate}, {WrongOrder, EarlyStop, LongerPath, MissedImprovement, BrokenPath},
            overwritesOpenCells
                ? "The search goes on from each cell's latest G, not from its lowest."
                : "Cells that were expanded already are opened again.");
}

std::optional<PathDeparture> findPathDeparture(const Examination& exam) {
    const SearchHistory& history = exam.history;
    const Path& path = exam.path.cells;
    const Entry* end = exam.path.cost && exam.rules.movement().turnCost == 0 && !history.isTwoSided
                           ? history.finalEntry(path.back())
                           : nullptr;
    if (end == nullptr ||
        !exam.precision.isAbove(*exam.path.cost + history.baseG,
                                end->g + exam.precision.slack * static_cast<double>(path.size())))
        return std::nullopt;
    for (std::size_t i = path.size(); i-- > 1;) {
        const Entry* entry = history.finalEntry(path[i]);
        const Entry* before = history.finalEntry(path[i - 1]);
        if (entry == nullptr || before == nullptr || entry->parent == path[i - 1]) continue;
        if (!exam.precision.isAbove(
                before->g + exam.rules.costOf(exam.rules.judge(path[i - 1], path[i])), entry->g))
            continue;
        PathDeparture departure{path[i], path[i - 1], entry->bestEntry, {}};
        for (EntryId id = history.cells[entry->cellId].latest; id != kNoId && !departure.followed;
             id = history.entries[id].previous)
            if (history.entries[id].parent == path[i - 1]) departure.followed = id;
        return departure;
    }
    return std::nullopt;
}

void checkStaleParents(Examination& exam) {
    using enum FindingKind;
    const SearchHistory& history = exam.history;
    if (exam.staleParent && exam.wrongSteps.front().entry == *exam.staleParent) {
        const Entry& entry = history.entries[*exam.staleParent];
        explain(exam, Cause::ParentNotUpdated, {WrongG}, {LongerPath, EarlyStop},
                concat("The G of ", exam.name(entry.cell), " improved by way of ",
                       exam.name(history.expansions[entry.step - 1].cell),
                       ", and its parent stayed ", exam.name(*entry.parent), '.'));
        return;
    }
    const auto departure = findPathDeparture(exam);
    if (!departure || !departure->followed || *departure->followed > departure->bestEntry) return;
    const Entry& better = history.entries[departure->bestEntry];
    Finding* finding = explain(
        exam, Cause::ParentNotUpdated, {LongerPath}, {EarlyStop},
        concat("The path reaches ", exam.name(departure->cell), " from ",
               exam.name(departure->comesFrom), ", its first parent, though its G improved from ",
               history.entries[*departure->followed].g, " to ", better.g, " by way of ",
               exam.name(better.parent.value_or(better.cell)), '.'));
    if (finding == nullptr) return;
    finding->cell = exam.rules.toGrid(departure->cell);
    finding->evidence->step = better.step;
}

} // namespace pathscope::detail
