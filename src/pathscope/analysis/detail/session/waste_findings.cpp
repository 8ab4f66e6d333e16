#include "pathscope/analysis/detail/session/waste_findings.hpp"

#include "pathscope/base/detail/text.hpp"
#include <algorithm>
#include <functional>
#include <unordered_set>

namespace pathscope::detail {

namespace {

void putInWords(Finding& finding, const SessionProfile& profile) {
    const SessionTotal& total = finding.total;
    const SearchRow& row = profile.rows[total.worst];
    const World names = profile.namesFor(row);
    const TimeModel& times = profile.times;
    std::string_view fix = textOf(*finding.cause).fix;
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
    case Cause::Repaths:
        what =
            " for agents that stood on their own earlier path to that goal, which was still open.";
        saving = "The saving is all of these searches' time.";
        break;
    case Cause::SlowOpenList:
        what = concat(". An expansion takes ", formatDigits(times.slowdown, 2),
                      " times as long in a search of ", formatNumber(times.largeSize, 0),
                      " expansions as in one of ", formatNumber(times.smallSize, 0), '.');
        saving = "The saving is their time minus that of their expansions at the speed of the "
                 "small searches.";
        break;
    case Cause::SharedGoal:
        what = ", going to one goal from eight or more starts within 30 frames.";
        saving = "The saving is their time minus the cost of one flow field.";
        break;
    case Cause::TimeOutsideLoop:
        if (times.fixedTime > 0)
            what = concat(". About ", formatDigits(times.fixedTime, 2),
                          " ms goes into each search, however few cells it expands.");
        else
            what = concat(", over ten times what their expansions explain at ",
                          formatDigits(1000 * times.fairExpansionTime(row.expansions), 2),
                          " microseconds each. Unless the game was paused in them, as to collect "
                          "garbage, that time went to other work.");
        saving = "The saving is their time minus that of their expansions.";
        break;
    default:
        what = concat(total.searches == 1 ? ", over" : ", each over", " the frame budget of ",
                      profile.frameBudget, " ms by itself.");
        saving = "The saving is the time over the budget, which moves to later frames; pathscope "
                 "tune can make the searches shorter too.";
        // Without a count of expansions, the loop may well be an engine's or a library's.
        if (row.expansions == 0)
            fix = "Run long searches on a worker thread, or through your library's call that "
                  "spreads a search over frames. For a far goal, ask for a nearer point first.";
    }
    finding.headline = textOf(*finding.cause).headline;
    finding.agent = profile.texts[row.agent];
    if (profile.hasFrames) finding.frame = row.frame;
    if (!profile.hasTimes) {
        finding.codeFix = fix;
        finding.message =
            concat(searchesIn(total.searches), " ran", what, " The first goes from ",
                   names.ofUser(row.query.start), " to ", names.ofUser(row.query.goal), '.');
        return;
    }
    finding.codeFix = concat(fix, ' ', saving);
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
        return std::max(row.milliseconds -
                            profile.times.fairExpansionTime(row.expansions) * row.expansions,
                        std::min(row.milliseconds, profile.times.fixedTime));
    case Cause::SlowOpenList:
        return row.milliseconds - profile.times.expansionTime * row.expansions;
    case Cause::LongSearch: return row.milliseconds - profile.frameBudget;
    default: return row.milliseconds;
    }
}

/// Whether a profiler would notice the waste: in the session's time, or in any one frame's budget.
bool isWorthACard(const SessionProfile& profile, Cause cause, const SessionTotal& total) {
    if (!profile.hasTimes) return true;
    if (total.saving < 0.005) return false;
    return total.saving >= 0.05 * profile.milliseconds ||
           std::ranges::any_of(profile.frames, [&](const FrameRow& frame) {
               return frame.timeByWaste[positionOf(cause)] >= 0.02 * profile.frameBudget;
           });
}

} // namespace

std::vector<Finding> findWaste(const SessionProfile& profile, double sharedGoalSaving) {
    std::array<SessionTotal, kWastes.size()> totals{};
    std::array<std::unordered_set<std::uint32_t>, kWastes.size()> agents;
    for (std::uint32_t number = 0; number < profile.rows.size(); ++number) {
        const SearchRow& row = profile.rows[number];
        if (!row.waste) continue;
        SessionTotal& total = totals[positionOf(row.waste)];
        if (total.searches++ == 0 || row.milliseconds > profile.rows[total.worst].milliseconds)
            total.worst = number;
        if (row.agent != 0 && agents[positionOf(row.waste)].insert(row.agent).second)
            ++total.agents;
        total.milliseconds += row.milliseconds;
        total.saving += savingOn(row, profile);
    }
    totals[positionOf(Cause::SharedGoal)].saving = sharedGoalSaving;

    std::vector<Finding> findings;
    for (const WasteKind& waste : kWastes) {

        const SessionTotal& total = totals[positionOf(waste.cause)];
        if (total.searches == 0 || !isWorthACard(profile, waste.cause, total)) continue;
        findings.push_back({.kind = FindingKind::WastedWork,
                            .severity = Severity::Advice,
                            .headline = {},
                            .message = {},
                            .cause = waste.cause,
                            .total = total});
        putInWords(findings.back(), profile);
    }
    std::ranges::stable_sort(findings, std::greater{},
                             [](const Finding& finding) { return finding.total.milliseconds; });
    return findings;
}

} // namespace pathscope::detail
