#include "pathscope/overlay/detail/panels/panels.hpp"
#include "pathscope/workbench/detail/wording.hpp"

namespace pathscope::detail {

std::string playbackStatus(const Ui& ui) {
    const Playback& playback = ui.bench.playback();
    if (!ui.run().error().empty()) return "Cannot run";
    std::string_view doing = "Paused at";
    if (playback.isAtEnd())
        doing = ui.run().isRecorded() && !ui.scene().recording->hasEnded() ? "Written up to"
                                                                           : "Finished at";
    else if (playback.isPlaying() || playback.isSeeking())
        doing = "Running,";
    const bool showsLength = playback.allEnded() && !playback.isAtEnd();
    if (playback.hit())
        return concat("Stopped at step ", formatCount(playback.cursor()),
                      ui.bench.runs().size() > 1
                          ? concat(" in pane ", Ui::runLetter(playback.runOfHit()))
                          : "",
                      ": ", playback.hit()->describe(ui.scene().world()));
    const SearchResult& result = ui.run().result();
    if (playback.isAtEnd() && result.found())
        return concat("Finished at step ", formatCount(playback.cursor()), "  ·  cost ",
                      formatPathCost(result.cost), "  ·  ", formatCount(result.expanded),
                      " expanded");
    const Trace& trace = ui.run().trace();
    return concat(doing, " step ", formatCount(playback.cursor()),
                  showsLength ? " of " + formatCount(playback.length()) : "", "  ·  ",
                  formatCount(trace.openCount(ui.step())), " open  ·  ",
                  formatCount(trace.closedCount(ui.step())), " closed");
}

namespace {

void speedControl(Ui& ui, bool isNarrow) {
    const Playback& playback = ui.bench.playback();
    ImGui::AlignTextToFramePadding();
    if (!isNarrow) {
        ui.text("Speed");
        ImGui::SameLine();
    }
    const float stops = toFloat(kSpeeds.size());
    float share = toFloat(speedIndex(playback.speed()) + 1) / stops;
    if (ui.slider("Speed", "From one step a second to the whole search at once. (+ and -)", share,
                  playback.speed().label(), (isNarrow ? 10.5F : 12) * Ui::em()))
        ui.post([stop = std::min(static_cast<std::size_t>(share * stops), kSpeeds.size() - 1)](
                    Workbench& bench) { bench.playback().setSpeed(kSpeeds[stop]); });
}

} // namespace

void drawSpeedChip(Ui& ui, float width) {
    std::array<std::string, kSpeeds.size()> labels;
    std::array<Choice, kSpeeds.size()> choices{};
    for (std::size_t stop = 0; stop < kSpeeds.size(); ++stop) {
        labels[stop] = kSpeeds[stop].label();
        choices[stop] = {labels[stop], labels[stop].c_str(), ""};
    }
    std::string shown = ui.bench.playback().speed().label();
    constexpr std::string_view kSteps = " steps";
    if (const std::size_t at = shown.find(kSteps);
        at != std::string::npos && textSize(shown).x > width - Ui::em() / 1.5F)
        shown.erase(at, kSteps.size());
    if (const auto stop = ui.chip("Speed", "From one step a second to the whole search at once.",
                                  choices, shown, width))
        ui.post([speed = kSpeeds[*stop]](Workbench& bench) { bench.playback().setSpeed(speed); });
}

void drawPlayOrPause(Ui& ui, float width) {
    const Playback& playback = ui.bench.playback();
    if (playback.isPlaying() || playback.isSeeking()) {
        if (ui.primaryButton("Pause", "Stop at this step. (Space)", width))
            ui.post([](Workbench& bench) { bench.playback().pause(); });
    } else if (ui.primaryButton("Play", "Run the search at the chosen speed. (Space)", width)) {
        ui.post(&Workbench::play);
    }
}

void drawPlayButtons(Ui& ui, float width) {
    if (ui.button("Restart", "Start the search again. (R)", width)) ui.post(&Workbench::restart);
    ImGui::SameLine();
    if (ui.button("Back", "Go back one step. (Left arrow)", width)) ui.stepBack();
    ImGui::SameLine();
    drawPlayOrPause(ui, width);
    ImGui::SameLine();
    if (ui.button("Step", "Take the best entry off the open list. (Right arrow)", width))
        ui.stepForward();
    ImGui::SameLine();
    if (ui.button("Finish", "Run the search to its end. (End)", width))
        ui.post([](Workbench& bench) { bench.playback().finish(); });
}

void drawPlaybackBar(Ui& ui) {
    const bool isNarrow = ImGui::GetContentRegionAvail().x < 66 * Ui::em();
    drawPlayButtons(ui, (isNarrow ? 3.4F : 4.1F) * Ui::em());
    ImGui::SameLine(0, (isNarrow ? 0.6F : 1.4F) * Ui::em());
    speedControl(ui, isNarrow);
    ImGui::SameLine();
    ui.rightAligned(playbackStatus(ui), ui.colors().text);
}

} // namespace pathscope::detail
