#include "pathscope/overlay/detail/session/frame_chart.hpp"
#include "pathscope/overlay/detail/widgets/imgui_compat.hpp"
#include "pathscope/overlay/detail/widgets/text_layout.hpp"
#include <algorithm>
#include <cmath>

namespace pathscope::detail {

namespace {

/// Draws a bar for each search, which lasts while the unit has its route, and a red one for each
/// incident.
void drawLaneBars(const Ui& ui, const Replay& replay, const TimeAxis& axis, std::uint32_t number,
                  Box lane) {
    const SessionProfile& profile = replay.profile;
    const Agent& agent = profile.agents[number];
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const float half = std::round(0.3F * Ui::em());
    const float middle = std::round(lane.center().y);
    const auto drawBar = [&](std::int64_t first, std::int64_t end, Color color) {
        const float left = std::max(axis.left, axis.startOf(first));
        const float right =
            std::min(axis.left + axis.width, axis.startOf(std::max(end, first + 1)));
        if (right < left || !hasRoom(list, 40)) return;
        const bool isWide = right - left >= 6;
        list.AddRectFilled({left, middle - half},
                           {isWide ? right - 2 : std::max(left + 1, right - 1), middle + half},
                           color, isWide ? half / 2 : 0);
    };
    axis.forEachInView(
        agent.searches, [&](std::uint32_t search) { return profile.rows[search].frame; },
        [&](auto search) {
            const SearchRow& row = profile.rows[*search];
            const auto position = static_cast<std::size_t>(search - agent.searches.begin());
            Color color = row.waste ? mix(ui.colors().warningText, ui.colors().panel, 0.4F)
                                    : ui.colors().lane;
            if (row.hasErrors) color = ui.colors().errorText;
            drawBar(row.frame, shownEndOfSearch(profile, agent, position), color);
        });
    axis.forEachInView(
        replay.snapshot.index.incidentsOfAgent(number),
        [&](std::uint32_t incident) { return profile.incidents[incident].frame; },
        [&](auto position) {
            const Incident& incident = profile.incidents[*position];
            drawBar(incident.frame, incident.lastFrame + 1, ui.colors().errorText);
        });
}

void drawLane(Ui& ui, const Replay& replay, const TimeAxis& axis, std::uint32_t number) {
    SessionState& state = ui.view.session;
    const std::string& name = replay.profile.texts[replay.profile.agents[number].name];
    const bool clicked = ImGui::InvisibleButton(
        "lane", {std::max(1.0F, Ui::roomLeft()),
                 ui.isCompact() ? ImGui::GetFrameHeight() : std::round(1.3F * Ui::em())});
    const Box lane = Box::ofLastItem();
    ui.describe("Lane/" + name, nullptr);
    if (ui.isHeld(clicked)) {
        state.unit = name;
        state.revealsFocus = true;
        if (ImGui::GetIO().MouseClickedPos[0].x >= axis.left)
            state.seek(replay.snapshot, axis.frameAt(ImGui::GetIO().MousePos.x));
    }
    const bool isPicked = number == replay.focus.agent;
    ImDrawList& list = *ImGui::GetWindowDrawList();
    if (isPicked || ImGui::IsItemHovered())
        list.AddRectFilled(lane.min, lane.max, ui.colors().text.withAlpha(isPicked ? 20 : 10));
    drawLaneBars(ui, replay, axis, number, lane);
    pushFont(ui.theme.fonts.footnote);
    list.AddText({lane.min.x, std::round(lane.center().y - Ui::em() / 2)},
                 isPicked ? ui.colors().text : ui.colors().dimText,
                 fitText(unitText(name), axis.left - lane.min.x - 4).c_str());
    ImGui::PopFont();
}

} // namespace

void drawLanes(Ui& ui, const Replay& replay, const TimeAxis& axis) {
    const SessionListing& listing = replay.listing;
    if (listing.lanes.empty())
        return ui.note(replay.profile.agents.empty()
                           ? "No search names its unit. Put \"agent\" on each header to get lanes."
                           : "No unit fits the filter.");
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, ImVec2{0, 0});
    if (ImGui::BeginChild("lanes", {0, ui.heightOfList(1)})) {
        Ui::longList(
            listing.lanes.size(),
            [&](std::size_t lane) { drawLane(ui, replay, axis, listing.lanes[lane]); },
            replay.focus.agent ? listing.laneOfAgent[*replay.focus.agent] : std::nullopt);
        const float top = ImGui::GetWindowPos().y;
        axis.drawPlayhead(replay.focus.frame, top, top + ImGui::GetWindowHeight(),
                          ui.colors().current);
    }
    ImGui::EndChild();
    ImGui::PopStyleVar();
}

} // namespace pathscope::detail
