#include "pathscope/analysis/detail/session/session_profile.hpp"

#include "pathscope/analysis/detail/checks/time_outside_loop.hpp"
#include "pathscope/analysis/detail/session/repeated_work.hpp"
#include "pathscope/analysis/detail/session/session_errors.hpp"
#include "pathscope/analysis/detail/session/waste_findings.hpp"
#include "pathscope/base/detail/text.hpp"
#include <algorithm>
#include <bit>
#include <numeric>
#include <unordered_map>
#include <utility>

namespace pathscope::detail {

namespace {

void groupByFrame(SessionProfile& profile) {
    profile.byFrame.resize(profile.rows.size());
    std::iota(profile.byFrame.begin(), profile.byFrame.end(), 0U);
    const auto frameOf = [&](std::uint32_t number) { return profile.rows[number].frame; };
    if (!std::ranges::is_sorted(profile.byFrame, {}, frameOf))
        std::ranges::stable_sort(profile.byFrame, {}, frameOf);
    profile.frames.clear();
    for (std::uint32_t position = 0; position < profile.byFrame.size(); ++position) {
        const SearchRow& row = profile.rows[profile.byFrame[position]];
        if (profile.frames.empty() || profile.frames.back().frame != row.frame)
            profile.frames.push_back({row.frame, 0, position});
        profile.frames.back().milliseconds += row.milliseconds;
        ++profile.frames.back().searches;
    }
}

/// Times such as 0.1 + 0.2 add up to a hair over their sum.
bool isOver(double milliseconds, double limit) { return milliseconds > limit * (1 + 1e-9); }

void putInOrderOfFrames(SessionProfile& profile) {
    groupByFrame(profile);
    for (const std::uint32_t number : profile.byFrame)
        if (const auto agent = profile.agentOfText[profile.rows[number].agent])
            profile.agents[*agent].searches.push_back(number);
    for (Agent& agent : profile.agents) std::ranges::sort(agent.idleFrames);
    std::ranges::stable_sort(profile.mapPeriods, {}, &MapPeriod::frame);
}

/// The searches whose expansions are far from explaining their time. The second list has those that
/// were probably paused: their query was quick at another time, or they are the only one.
std::pair<std::vector<std::uint32_t>, std::vector<std::uint32_t>>
findOddTimes(const SessionProfile& profile) {
    const auto keyOf = [](const SearchRow& row) {
        return mixHash(std::bit_cast<std::uint64_t>(row.query.start),
                       std::bit_cast<std::uint64_t>(row.query.goal));
    };
    std::vector<std::uint32_t> odd;
    std::unordered_map<std::uint64_t, double> quickest;
    for (std::uint32_t number = 0; number < profile.rows.size(); ++number) {
        const SearchRow& row = profile.rows[number];
        if (!spendsTimeOutsideLoop(row.milliseconds, row.expansions,
                                   profile.times.fairExpansionTime(row.expansions)))
            continue;
        odd.push_back(number);
        quickest[keyOf(row)] = row.milliseconds;
    }
    for (const SearchRow& row : profile.rows)
        if (const auto known = quickest.find(keyOf(row));
            known != quickest.end() && row.hasTime && row.expansions > 0)
            known->second = std::min(known->second, row.milliseconds);
    std::vector<std::uint32_t> paused;
    std::erase_if(odd, [&](std::uint32_t number) {
        const SearchRow& row = profile.rows[number];
        const double least = quickest[keyOf(row)];
        const bool wasQuick =
            4 * least < row.milliseconds &&
            !spendsTimeOutsideLoop(least, row.expansions,
                                   profile.times.fairExpansionTime(row.expansions));
        if (wasQuick) paused.push_back(number);
        return wasQuick;
    });
    if (odd.size() == 1 && profile.rows.size() > 1)
        paused.push_back(std::exchange(odd, {}).front());
    return {odd, paused};
}

/// Gives the searches that have no waste yet the one that their own time shows.
void markSlowSearches(SessionProfile& profile) {
    const TimeModel& times = profile.times = TimeModel::fit(profile.rows);
    const auto [odd, paused] = findOddTimes(profile);
    std::vector<bool> isDecided(profile.rows.size());
    for (const std::uint32_t number : paused) isDecided[number] = true;
    for (const std::uint32_t number : odd)
        if (SearchRow& row = profile.rows[number]; !row.waste && !row.missesRoute)
            row.waste = Cause::TimeOutsideLoop;
    for (std::size_t number = 0; number < profile.rows.size(); ++number) {
        SearchRow& row = profile.rows[number];
        if (row.waste || row.missesRoute || isDecided[number]) continue;
        if (times.fixedTime > 0 && row.hasTime && 2 * times.fixedTime >= row.milliseconds)
            row.waste = Cause::TimeOutsideLoop;
        else if (times.growth > 0 && row.expansions > 2 * times.smallSize &&
                 row.milliseconds > 1.5 * times.expansionTime * row.expansions)
            row.waste = Cause::SlowOpenList;
        else if (isOver(row.milliseconds, profile.frameBudget))
            row.waste = Cause::LongSearch;
    }
    profile.pausedSearches = paused.size();
    if (paused.empty()) return;
    const std::uint32_t longest = std::ranges::max(
        paused, {}, [&](std::uint32_t number) { return profile.rows[number].milliseconds; });
    const SearchRow& row = profile.rows[longest];
    profile.notes.push_back(
        concat("Search ", longest, " took ", formatNumber(row.milliseconds, 2), " ms for ",
               countOf(row.expansions, "expansion"),
               ". That looks like a pause, as to collect garbage, so it is not blamed on the code",
               paused.size() > 1
                   ? concat(", and the same goes for ", formatCount(paused.size() - 1), " more.")
                   : "."));
}

} // namespace

Waste FrameRow::mainWaste() const {
    const auto* most =
        std::max_element(timeByWaste.data(), timeByWaste.data() + timeByWaste.size());
    const auto position = static_cast<std::size_t>(most - timeByWaste.data());
    return *most > 0 && position < kWastes.size() ? Waste(kWastes[position].cause) : std::nullopt;
}

std::vector<const FrameRow*> SessionProfile::worstFrames(std::size_t count) const {
    std::vector<const FrameRow*> worst(frames.size());
    std::ranges::transform(frames, worst.begin(), [](const FrameRow& frame) { return &frame; });
    count = std::min(count, worst.size());
    std::ranges::partial_sort(
        worst, worst.begin() + static_cast<std::ptrdiff_t>(count), {},
        [](const FrameRow* frame) { return std::pair(-frame->milliseconds, frame->frame); });
    worst.resize(count);
    return worst;
}

void analyzeSession(SessionProfile& profile, double frameBudget) {
    profile.frameBudget = frameBudget;
    putInOrderOfFrames(profile);
    markRepaths(profile);
    const double sharedSaving = markSharedGoals(profile);
    markSlowSearches(profile);

    profile.milliseconds = 0;
    profile.framesOverBudget = 0;
    for (FrameRow& frame : profile.frames) {
        for (const std::uint32_t number : profile.searchesIn(frame))
            frame.timeByWaste[positionOf(profile.rows[number].waste)] +=
                static_cast<float>(profile.rows[number].milliseconds);
        profile.milliseconds += frame.milliseconds;
        profile.framesOverBudget += isOver(frame.milliseconds, frameBudget) ? 1U : 0U;
    }
    profile.findings = findWaste(profile, sharedSaving);
    findErrors(profile);
}

} // namespace pathscope::detail
