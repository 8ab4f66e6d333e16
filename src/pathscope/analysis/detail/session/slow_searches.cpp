#include "pathscope/analysis/detail/session/slow_searches.hpp"

#include "pathscope/base/detail/text.hpp"
#include <algorithm>
#include <unordered_map>

namespace pathscope::detail {
namespace {

bool hasOddTime(const SessionProfile& profile, double milliseconds, std::uint32_t expansions) {
    return spendsTimeOutsideLoop(milliseconds, expansions,
                                 profile.times.fairExpansionTime(expansions));
}

double usualTimeOfNewQuery(const SessionProfile& profile) {
    std::vector<double> times;
    for (const SearchRow& row : profile.rows)
        if (row.hasTime && row.waste != Cause::RepeatedQuery) times.push_back(row.milliseconds);
    return medianOf(std::move(times));
}

/// The slow searches whose query was quick at another time, with the same work and result.
std::vector<std::uint32_t> findQuickOnceMore(const SessionProfile& profile) {
    const auto keyOf = [](const SearchRow& row) {
        return mixHash(mixHash(bitsOf(row.query.start), bitsOf(row.query.goal)),
                       bitsOf(double{row.shortestCost.value_or(0)}));
    };
    const auto isSlow = [&](double milliseconds, std::uint32_t expansions) {
        return isOver(milliseconds, profile.frameBudget) ||
               hasOddTime(profile, milliseconds, expansions);
    };
    const double usualTime = usualTimeOfNewQuery(profile);
    std::unordered_map<std::uint64_t, const SearchRow*> quickest;
    for (const SearchRow& row : profile.rows)
        if (isSlow(row.milliseconds, row.expansions)) quickest.emplace(keyOf(row), &row);
    for (const SearchRow& row : profile.rows) {
        const auto known = quickest.find(keyOf(row));
        if (known == quickest.end() || !row.hasTime ||
            row.milliseconds >= known->second->milliseconds)
            continue;
        // An answer from the game's cache is quick too.
        const bool didTheWork = known->second->expansions > 0
                                    ? 2.0 * row.expansions >= known->second->expansions
                                    : 4 * row.milliseconds >= usualTime;
        if (didTheWork) known->second = &row;
    }
    std::vector<std::uint32_t> paused;
    for (std::uint32_t number = 0; number < profile.rows.size(); ++number) {
        const SearchRow& row = profile.rows[number];
        if (!isSlow(row.milliseconds, row.expansions)) continue;
        const SearchRow& quick = *quickest[keyOf(row)];
        if (4 * quick.milliseconds < row.milliseconds &&
            !isSlow(quick.milliseconds, quick.expansions))
            paused.push_back(number);
    }
    return paused;
}

/// Marks the searches that were slow for a pause. A time that its expansions do not explain is one
/// if it is the only such time, or if a third of them are known to be.
void markPauses(SessionProfile& profile) {
    for (const std::uint32_t number : findQuickOnceMore(profile))
        profile.rows[number].wasPaused = true;
    std::vector<SearchRow*> unexplained;
    std::size_t known = 0;
    for (SearchRow& row : profile.rows) {
        if (!hasOddTime(profile, row.milliseconds, row.expansions)) continue;
        if (row.wasPaused)
            ++known;
        else
            unexplained.push_back(&row);
    }
    if (profile.rows.size() > 1 && unexplained.size() <= std::max<std::size_t>(1, 2 * known))
        for (SearchRow* row : unexplained) row->wasPaused = true;
}

Waste wasteOfTime(const SessionProfile& profile, const SearchRow& row) {
    const TimeModel& times = profile.times;
    const bool isMostlyFixed =
        times.fixedTime > 0 && row.hasTime && 2 * times.fixedTime >= row.milliseconds;
    if (isMostlyFixed || hasOddTime(profile, row.milliseconds, row.expansions))
        return Cause::TimeOutsideLoop;
    if (times.growth > 0 && row.expansions > 2 * times.smallSize &&
        row.milliseconds > 1.5 * times.expansionTime * row.expansions)
        return Cause::SlowOpenList;
    return isOver(row.milliseconds, profile.frameBudget) ? Waste(Cause::LongSearch) : std::nullopt;
}

} // namespace

void markSlowSearches(SessionProfile& profile) {
    profile.times = TimeModel::fit(profile.rows);
    markPauses(profile);
    std::uint64_t paused = 0;
    std::size_t longest = 0;
    for (std::size_t number = 0; number < profile.rows.size(); ++number) {
        SearchRow& row = profile.rows[number];
        // A search that was needless is to blame for its time, with or without a pause.
        if (row.waste) continue;
        if (!row.wasPaused) {
            if (!row.missesRoute) row.waste = wasteOfTime(profile, row);
        } else if (paused++ == 0 || row.milliseconds > profile.rows[longest].milliseconds) {
            longest = number;
        }
    }
    if (std::ranges::none_of(profile.rows, &SearchRow::wasPaused)) return;
    if (std::ranges::all_of(
            profile.rows, [](const SearchRow& row) { return row.wasPaused || !row.hasTimeAdvice; }))
        profile.audit.dropAdvice(Cause::TimeOutsideLoop);
    if (paused == 0) return;
    profile.notes.push_back(concat(
        "Search ", longest, " took ", formatNumber(profile.rows[longest].milliseconds, 2),
        " ms, far more than its work explains. That looks like a pause, as to compile or to "
        "collect garbage, and is not blamed on the search",
        paused > 1 ? concat("; the same goes for ", formatCount(paused - 1), " more.") : "."));
}

} // namespace pathscope::detail
