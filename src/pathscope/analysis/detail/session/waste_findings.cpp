#include "pathscope/analysis/detail/session/waste_findings.hpp"

#include "pathscope/base/detail/text.hpp"
#include <algorithm>
#include <functional>

namespace pathscope::detail {

namespace {

std::string searchesTook(const WasteFinding& finding) {
    return concat(formatCount(finding.searches), finding.searches == 1 ? " search" : " searches",
                  " took ", formatNumber(finding.milliseconds, 2), " ms");
}

void putInWords(WasteFinding& finding, const SessionProfile& profile) {
    const SearchRow& row = profile.rows[finding.slowest];
    const CellNames names = profile.namesFor(row);
    const std::string slowest = concat(
        " The slowest, from ", names.ofUser(row.query.start), " to ", names.ofUser(row.query.goal),
        profile.hasFrames ? concat(" in frame ", row.frame) : "", ", took ",
        formatNumber(row.milliseconds, 2), " ms for ", countOf(row.expansions, "expansion"), '.');
    switch (finding.cause) {
    case Waste::UnreachableGoal:
        finding.message = " to find that no route leads to the goal.";
        finding.fix = "Label the connected regions when the map changes, and return at once if the "
                      "start's label is not the goal's. The saving is all of these searches' time; "
                      "labeling is not counted.";
        break;
    case Waste::RepeatedQuery:
        finding.message = " to answer what an earlier one had answered on the same map.";
        finding.fix =
            "Keep a cache of paths by start, goal and the state of the map, or search again only "
            "when one of them has changed. The saving is all of the repeats' time.";
        break;
    case Waste::SharedGoal:
        finding.message = ", going to one goal in groups of eight or more in one frame.";
        finding.fix = "Make one flow field for each group: a single search outward from the goal "
                      "until it has reached every unit, which then follow its parents. The saving "
                      "is these searches' time, less that of expanding the free ground within the "
                      "farthest unit's distance of the goal.";
        break;
    case Waste::TimeOutsideLoop:
        finding.message = concat(", over ten times the usual ",
                                 formatDigits(1000 * profile.usualExpansionTime, 2),
                                 " microseconds for each expansion.");
        finding.fix =
            "Look before and after the loop for work on the whole map, such as making or clearing "
            "a node for every cell. Keep the arrays, and stamp cells with a search number. The "
            "saving is these searches' time, less their expansions at the usual time.";
        break;
    default:
        finding.message =
            concat(", each over the frame budget of ", profile.frameBudget, " ms by itself.");
        finding.fix = concat(
            "Give pathfinding a budget for each frame: stop the loop",
            profile.usualExpansionTime > 0
                ? concat(" after about ",
                         countOf(static_cast<std::uint64_t>(std::clamp(
                                     profile.frameBudget / profile.usualExpansionTime, 1.0, 1e12)),
                                 "expansion"))
                : "",
            " and resume it in the next. The saving is the time over the budget, which moves to "
            "later frames; pathscope tune can make the searches shorter too.");
    }
    finding.message = searchesTook(finding) + finding.message + slowest;
}

double savingOn(const SearchRow& row, const SessionProfile& profile) {
    switch (row.waste) {
    case Waste::SharedGoal: return 0;
    case Waste::TimeOutsideLoop:
        return row.milliseconds - profile.usualExpansionTime * row.expansions;
    case Waste::LongSearch: return row.milliseconds - profile.frameBudget;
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
        if (row.waste != Waste::SharedGoal) continue;
        milliseconds += row.milliseconds;
        expansions += row.expansions;
        longest = std::max(longest, row.milliseconds);
    }
    // No field is quicker than the slowest search that it replaces, and that is all there is to go
    // by without counts.
    const double field = expansions > 0 ? fieldSize(profile, group) * milliseconds / expansions : 0;
    return std::max(0.0, milliseconds - std::max(field, longest));
}

std::vector<WasteFinding> findWaste(const SessionProfile& profile, double sharedGoalSaving) {
    std::vector<WasteFinding> findings(kWasteCount);
    for (std::uint32_t number = 0; number < profile.rows.size(); ++number) {
        const SearchRow& row = profile.rows[number];
        if (row.waste == Waste::None) continue;
        WasteFinding& finding = findings[static_cast<std::size_t>(row.waste)];
        if (finding.searches++ == 0 ||
            row.milliseconds > profile.rows[finding.slowest].milliseconds)
            finding.slowest = number;
        finding.cause = row.waste;
        finding.milliseconds += row.milliseconds;
        finding.saving += savingOn(row, profile);
    }
    findings[static_cast<std::size_t>(Waste::SharedGoal)].saving = sharedGoalSaving;
    std::erase_if(findings, [](const WasteFinding& finding) { return finding.searches == 0; });
    for (WasteFinding& finding : findings) putInWords(finding, profile);
    std::ranges::stable_sort(findings, std::greater{}, &WasteFinding::milliseconds);
    return findings;
}

} // namespace pathscope::detail
