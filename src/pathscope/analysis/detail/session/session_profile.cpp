#include "pathscope/analysis/detail/session/session_profile.hpp"

#include "pathscope/analysis/detail/checks/time_outside_loop.hpp"
#include "pathscope/analysis/detail/session/repeated_work.hpp"
#include "pathscope/analysis/detail/session/session_errors.hpp"
#include "pathscope/analysis/detail/session/slow_searches.hpp"
#include "pathscope/analysis/detail/session/waste_findings.hpp"
#include <algorithm>
#include <numeric>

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

void putInOrderOfFrames(SessionProfile& profile) {
    groupByFrame(profile);
    for (const std::uint32_t number : profile.byFrame)
        if (const auto agent = profile.agentOfText[profile.rows[number].agent])
            profile.agents[*agent].searches.push_back(number);
    for (Agent& agent : profile.agents) std::ranges::sort(agent.idleFrames);
    std::ranges::stable_sort(profile.mapPeriods, {}, &MapPeriod::frame);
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
