#include "pathscope/analysis/detail/session/session_profile.hpp"

#include "pathscope/analysis/detail/checks/time_outside_loop.hpp"
#include "pathscope/analysis/detail/session/waste_findings.hpp"
#include <algorithm>
#include <numeric>

namespace pathscope::detail {

namespace {

constexpr std::size_t kLeastSharers = 8;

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

double medianExpansionTime(std::span<const SearchRow> rows) {
    std::vector<double> times;
    for (const SearchRow& row : rows)
        if (row.hasTime && row.expansions > 0) times.push_back(row.milliseconds / row.expansions);
    if (times.empty()) return 0;
    const auto middle = times.begin() + std::ssize(times) / 2;
    std::ranges::nth_element(times, middle);
    return times.size() % 2 == 1 ? *middle
                                 : (*middle + *std::max_element(times.begin(), middle)) / 2;
}

/// Marks the searches that share a goal within a frame, and returns what one flow field for each
/// such goal would save.
double markSharedGoals(SessionProfile& profile) {
    double saving = 0;
    std::vector<std::uint32_t> numbers;
    const auto goalOf = [&](std::uint32_t number) {
        return std::pair(profile.rows[number].query.goal.x, profile.rows[number].query.goal.y);
    };
    for (const FrameRow& frame : profile.frames) {
        if (frame.searches < kLeastSharers) continue;
        numbers.assign(profile.searchesIn(frame).begin(), profile.searchesIn(frame).end());
        std::erase_if(numbers,
                      [&](std::uint32_t number) { return profile.rows[number].missesRoute; });
        std::ranges::sort(numbers, {}, goalOf);
        for (auto first = numbers.begin(); first != numbers.end();) {
            const std::span group(
                first, std::ranges::upper_bound(first, numbers.end(), goalOf(*first), {}, goalOf));
            first += std::ssize(group);
            if (group.size() < kLeastSharers) continue;
            for (const std::uint32_t number : group)
                if (Waste& waste = profile.rows[number].waste;
                    positionOf(waste) > positionOf(Cause::SharedGoal))
                    waste = Cause::SharedGoal;
            saving += flowFieldSaving(profile, group);
        }
    }
    return saving;
}

/// Times such as 0.1 + 0.2 add up to a hair over their sum.
bool isOver(double milliseconds, double limit) { return milliseconds > limit * (1 + 1e-9); }

} // namespace

Waste FrameRow::mainWaste() const {
    const auto* most =
        std::max_element(timeByWaste.data(), timeByWaste.data() + timeByWaste.size());
    const auto position = static_cast<std::size_t>(most - timeByWaste.data());
    return *most > 0 && position < kWastes.size() ? Waste(kWastes[position].cause) : std::nullopt;
}

double SessionProfile::fairExpansionTime() const {
    return std::min(usualExpansionTime, kSlowestExpansionTime);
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
    groupByFrame(profile);
    profile.usualExpansionTime = medianExpansionTime(profile.rows);
    for (SearchRow& row : profile.rows) {
        if (row.missesRoute || positionOf(row.waste) <= positionOf(Cause::RepeatedQuery)) continue;
        row.waste = isOver(row.milliseconds, frameBudget) ? Waste(Cause::LongSearch) : std::nullopt;
        if (spendsTimeOutsideLoop(row.milliseconds, row.expansions, profile.fairExpansionTime()))
            row.waste = Cause::TimeOutsideLoop;
    }
    const double sharedSaving = markSharedGoals(profile);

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
}

} // namespace pathscope::detail
