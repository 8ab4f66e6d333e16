#include "pathscope/analysis/detail/session/waste_findings.hpp"

#include "pathscope/base/detail/text.hpp"
#include <algorithm>
#include <functional>

namespace pathscope::detail {

namespace {

void putInWords(Finding& finding, const SessionProfile& profile) {
    const SessionTotal& total = finding.total;
    const SearchRow& row = profile.rows[total.worst];
    const World names = profile.namesFor(row);
    std::string what;
    std::string saving;
    switch (*finding.cause) {
    case Cause::UnreachableGoal:
        what = " to find that no route leads to the goal.";
        saving = "The saving is all of these searches' time; labeling is not counted.";
        break;
    case Cause::RepeatedQuery:
        what = " to answer what an earlier one had answered on the same map.";
        saving = "The saving is all of the repeats' time.";
        break;
    case Cause::SharedGoal:
        what = ", going to one goal in groups of eight or more in one frame.";
        saving = "The saving is their time minus the cost of one flow field.";
        break;
    case Cause::TimeOutsideLoop:
        what = concat(", over ten times what their expansions explain at ",
                      formatDigits(1000 * profile.fairExpansionTime(), 2), " microseconds each.");
        saving = "The saving is their time minus that of their expansions.";
        break;
    default:
        what = concat(", each over the frame budget of ", profile.frameBudget, " ms by itself.");
        saving = "The saving is the time over the budget, which moves to later frames; pathscope "
                 "tune can make the searches shorter too.";
    }
    finding.headline = textOf(*finding.cause).headline;
    if (!profile.hasTimes) {
        finding.codeFix = textOf(*finding.cause).fix;
        finding.message =
            concat(searchesIn(total.searches), " ran", what, " The first goes from ",
                   names.ofUser(row.query.start), " to ", names.ofUser(row.query.goal), '.');
        return;
    }
    finding.codeFix = concat(textOf(*finding.cause).fix, ' ', saving);
    finding.message = concat(
        searchesIn(total.searches), " took ", formatNumber(total.milliseconds, 2), " ms", what,
        " The slowest, from ", names.ofUser(row.query.start), " to ", names.ofUser(row.query.goal),
        profile.hasFrames ? concat(" in frame ", row.frame) : "", ", took ",
        formatNumber(row.milliseconds, 2), " ms",
        row.expansions > 0 ? " for " + countOf(row.expansions, "expansion") : "", '.');
}

double savingOn(const SearchRow& row, const SessionProfile& profile) {
    switch (*row.waste) {
    case Cause::SharedGoal: return 0;
    case Cause::TimeOutsideLoop:
        return row.milliseconds - profile.fairExpansionTime() * row.expansions;
    case Cause::LongSearch: return row.milliseconds - profile.frameBudget;
    default: return row.milliseconds;
    }
}

/// About how many cells a flood from the goal expands before it has reached every start.
double fieldSize(const SessionProfile& profile, std::span<const std::uint32_t> group) {
    const SearchRow& first = profile.rows[group.front()];
    const Grid& grid = profile.maps.baseOf(first.map);
    const auto freeCells = static_cast<double>(grid.data().summary().freeCells);
    if (grid.graph() != nullptr) return freeCells;
    int reach = 0;
    for (const std::uint32_t number : group) {
        const Cell offset = profile.rows[number].query.start - first.query.goal;
        reach = std::max({reach, std::abs(offset.x), std::abs(offset.y)});
    }
    const Cell goal = profile.namesFor(first).coordinates().toGrid(first.query.goal);
    const CellRect area = CellRect::spanning(goal - Cell{reach, reach}, goal + Cell{reach, reach})
                              .clipped(grid.data().bounds());
    return freeCells * std::max(0, area.width()) * std::max(0, area.height()) /
           static_cast<double>(grid.data().size());
}

} // namespace

double flowFieldSaving(const SessionProfile& profile, std::span<const std::uint32_t> group) {
    double milliseconds = 0;
    double expansions = 0;
    double longest = 0;
    for (const std::uint32_t number : group) {
        const SearchRow& row = profile.rows[number];
        if (row.waste != Cause::SharedGoal) continue;
        milliseconds += row.milliseconds;
        expansions += row.expansions;
        longest = std::max(longest, row.milliseconds);
    }
    // No field is quicker than the slowest search that it replaces, and that is all there is to go
    // by without counts.
    const double field = expansions > 0 ? fieldSize(profile, group) * milliseconds / expansions : 0;
    return std::max(0.0, milliseconds - std::max(field, longest));
}

std::vector<Finding> findWaste(const SessionProfile& profile, double sharedGoalSaving) {
    std::array<SessionTotal, kWastes.size()> totals{};
    for (std::uint32_t number = 0; number < profile.rows.size(); ++number) {
        const SearchRow& row = profile.rows[number];
        if (!row.waste) continue;
        SessionTotal& total = totals[positionOf(row.waste)];
        if (total.searches++ == 0 || row.milliseconds > profile.rows[total.worst].milliseconds)
            total.worst = number;
        total.milliseconds += row.milliseconds;
        total.saving += savingOn(row, profile);
    }
    totals[positionOf(Cause::SharedGoal)].saving = sharedGoalSaving;

    std::vector<Finding> findings;
    for (const WasteKind& waste : kWastes) {
        if (totals[positionOf(waste.cause)].searches == 0) continue;
        findings.push_back({.kind = FindingKind::WastedWork,
                            .severity = Severity::Advice,
                            .headline = {},
                            .message = {},
                            .cause = waste.cause,
                            .total = totals[positionOf(waste.cause)]});
        putInWords(findings.back(), profile);
    }
    std::ranges::stable_sort(findings, std::greater{},
                             [](const Finding& finding) { return finding.total.milliseconds; });
    return findings;
}

} // namespace pathscope::detail
