#include "pathscope/overlay/detail/session/session_panels.hpp"
#include "pathscope/overlay/detail/widgets/text_layout.hpp"
#include <algorithm>

namespace pathscope::detail {

void drawReplayButtons(Ui& ui, const Replay& replay, float width) {
    SessionState& state = ui.view.session;
    if (ui.button("Back", "Go back one frame. (Left arrow)", width))
        state.step(replay.snapshot, -1);
    ImGui::SameLine();
    if (ui.primaryButton(
            state.isPlaying ? "Pause" : "Play",
            "Play the session at 60 frames a second. (Space; + and - change the speed)", width))
        state.playOrPause(replay.snapshot);
    ImGui::SameLine();
    if (ui.button("Step", "Go on one frame. (Right arrow)", width)) state.step(replay.snapshot, 1);
    ImGui::SameLine(0, ui.isCompact() ? -1 : Ui::em());
    ImGui::BeginDisabled(replay.profile.incidents.empty() && replay.profile.framesOverBudget == 0);
    if (ui.button("Next finding", "Go to the next frame and unit that went wrong or, if none did, "
                                  "to the next frame over the budget. (N; Shift+N goes back)"))
        state.showNextFinding(replay.snapshot);
    ImGui::EndDisabled();
    if (!ui.bench.searches().isLive()) return;
    ImGui::SameLine();
    const bool isLive = !state.frame;
    if (!ui.toggle("Live", "Keep to the newest frame. (End)", isLive)) return;
    if (isLive)
        state.seek(replay.snapshot, replay.focus.frame);
    else
        state.keepToNewest();
}

void drawListChoice(Ui& ui, const Replay& replay, float filterWidth) {
    SessionState& state = ui.view.session;
    if (!ui.isCompact())
        Ui::sameLineIfFits(Ui::buttonWidth("Units") + Ui::buttonWidth("Searches"), 1.4F * Ui::em());
    if (ui.toggle("Units", "A lane for each unit, with its searches over time.",
                  !state.listsSearches))
        state.listsSearches = false;
    ImGui::SameLine();
    if (ui.toggle("Searches", "A table of all the searches, to sort and filter.",
                  state.listsSearches))
        state.listsSearches = true;
    Ui::sameLineIfFits(filterWidth);
    const auto words = ui.textField("Filter",
                                    "A unit's name picks exactly that unit. Other words must each "
                                    "be in a search's unit, name, result, cause or errors.",
                                    state.list.words, filterWidth);
    drawFieldHint(ui, state.list.words.empty(), "Unit, result or cause");
    if (!words) return;
    state.list.words = *words;
    if (const auto agent = agentNamedBy(replay.profile, *words)) {
        state.unit = replay.profile.texts[replay.profile.agents[*agent].name];
        state.revealsFocus = true;
    }
}

void drawFrameStatus(Ui& ui, const Replay& replay) {
    const SessionProfile& profile = replay.profile;
    const double speed = ui.view.session.speed;
    const auto frame = framesIn(profile, {replay.focus.frame, replay.focus.frame});
    const double time = frame.empty() ? 0 : frame.front().milliseconds;
    const std::string status = concat(
        speed == 1 ? "" : concat("Speed ", speed, "  ·  "), momentText(profile, replay.focus.frame),
        profile.hasTimes ? concat("  ·  ", millisecondsText(time), " of") : "");
    const float field = 2.8F * Ui::em();
    const float budget = profile.hasTimes ? field + ImGui::GetStyle().ItemSpacing.x : 0;
    // The text is cut rather than moved to another line, which would shift all that is below.
    if (!ui.isCompact()) Ui::sameLineIfFits(budget + 8 * Ui::em());
    const float room = ImGui::GetContentRegionAvail().x - budget;
    const std::string shown = fitText(status, room);
    ImGui::SetCursorPosX(ImGui::GetCursorPosX() + std::max(0.0F, room - textSize(shown).x));
    ImGui::AlignTextToFramePadding();
    ui.text(shown, time > profile.frameBudget ? ui.colors().warningText : ui.colors().text);
    if (!profile.hasTimes) return;
    ImGui::SameLine();
    ui.numberField("Budget",
                   "The time that the game gives to pathfinding in a frame, in milliseconds.",
                   ui.view.frameBudget, 1e-6, 1e6, field);
}

void drawTransportBar(Ui& ui, const Replay& replay) {
    const bool isNarrow = ImGui::GetContentRegionAvail().x < 66 * Ui::em();
    drawReplayButtons(ui, replay, (isNarrow ? 3.4F : 4.1F) * Ui::em());
    drawListChoice(ui, replay, (isNarrow ? 6.0F : 11.0F) * Ui::em());
    drawFrameStatus(ui, replay);
}

} // namespace pathscope::detail
