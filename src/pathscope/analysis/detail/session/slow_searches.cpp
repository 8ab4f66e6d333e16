#include "pathscope/analysis/detail/session/slow_searches.hpp"

#include "pathscope/base/detail/text.hpp"
#include <algorithm>
#include <bit>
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
        return mixHash(mixHash(std::bit_cast<std::uint64_t>(row.query.start),
                               std::bit_cast<std::uint64_t>(row.query.goal)),
                       std::bit_cast<std::uint32_t>(row.shortestCost.value_or(0)));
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

/// Whether each search was slow for a pause. A time that its expansions do not explain is one if it
/// is the only such time, or if a third of them are known to be.
std::vector<bool> findPauses(const SessionProfile& profile) {
    std::vector<bool> isPaused(profile.rows.size());
    for (const std::uint32_t number : findQuickOnceMore(profile)) isPaused[number] = true;
    std::vector<std::size_t> unexplained;
    std::size_t known = 0;
    for (std::size_t number = 0; number < profile.rows.size(); ++number) {
        if (!hasOddTime(profile, profile.rows[number].milliseconds,
                        profile.rows[number].expansions))
            continue;
        if (isPaused[number])
            ++known;
        else
            unexplained.push_back(number);
    }
    if (profile.rows.size() > 1 && unexplained.size() <= std::max<std::size_t>(1, 2 * known))
        for (const std::size_t number : unexplained) isPaused[number] = true;
    return isPaused;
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
    const std::vector<bool> isPaused = findPauses(profile);
    std::size_t longest = 0;
    for (std::size_t number = 0; number < profile.rows.size(); ++number) {
        SearchRow& row = profile.rows[number];
        if (!isPaused[number]) {
            if (!row.waste && !row.missesRoute) row.waste = wasteOfTime(profile, row);
        } else if (profile.pausedSearches++ == 0 ||
                   row.milliseconds > profile.rows[longest].milliseconds) {
            longest = number;
        }
    }
    if (profile.pausedSearches == 0) return;
    profile.notes.push_back(concat(
        "Search ", longest, " took ", formatNumber(profile.rows[longest].milliseconds, 2),
        " ms, far more than its work explains. That looks like a pause, as to compile or to "
        "collect garbage, and is not blamed on the search",
        profile.pausedSearches > 1
            ? concat("; the same goes for ", formatCount(profile.pausedSearches - 1), " more.")
            : "."));
}

} // namespace pathscope::detail
