#include "pathscope/overlay/detail/panels/panels.hpp"
#include "pathscope/workbench/detail/wording.hpp"

namespace pathscope::detail {

namespace {

void drawWorkBar(const Ui& ui, const Profile& profile, std::uint64_t expanded) {
    ImGui::Dummy({ImGui::GetContentRegionAvail().x, 0.6F * Ui::em()});
    const Box bar = Box::ofLastItem();
    float left = bar.min.x;
    for (std::size_t kind = 0; kind < profile.expansions.size(); ++kind) {
        const float width = bar.size().x * toFloat(profile.expansions[kind]) /
                            toFloat(std::max<std::uint64_t>(expanded, 1));
        ImGui::GetWindowDrawList()->AddRectFilled({left, bar.min.y}, {left + width, bar.max.y},
                                                  ui.colors().work[kind]);
        left += width;
    }
}

void drawKindsOfWork(Ui& ui, const Diagnosis& diagnosis) {
    const Profile& profile = diagnosis.profile;
    drawWorkBar(ui, profile, diagnosis.result.expanded);
    ui.figure("Forced by H", formatCount(profile.count(Work::Forced)),
              "F is below the shortest cost. Only a stronger heuristic avoids these.");
    ui.figure("Ties", formatCount(profile.count(Work::Tie)),
              "F equals the shortest cost. The tie rule decides how many are expanded.");
    ui.figure("The rest", formatCount(profile.count(Work::Rest)),
              "F is above the shortest cost, which takes an H that overestimates.");
    if (bool shown = ui.view.coloring == Coloring::Work;
        ui.checkbox("Color them on the map", "Color by the kind of work.", shown))
        ui.view.coloring = shown ? Coloring::Work : Coloring::State;
}

} // namespace

void drawProfilePanel(Ui& ui) {
    if (ui.withholdsResults() && !ui.run().isRecorded())
        return ui.note("The work is counted here once the search has been played to its end.");
    const Diagnosis* diagnosis = ui.figures();
    if (diagnosis == nullptr) {
        ui.note("This needs the ground truth.");
        return;
    }
    const Profile& profile = diagnosis->profile;
    const HeuristicCheck& check = diagnosis->heuristic;
    ui.heading(countOf(diagnosis->result.expanded, "expansion"));
    if (!ui.run().isRecorded()) drawKindsOfWork(ui, *diagnosis);

    ui.heading("Cost");
    if (!ui.run().isRecorded() || !ui.run().recording().events.empty()) {
        ui.figure("Pushes", formatCount(profile.pushes), "Every time that a G was set.");
        ui.figure("Improvements", formatCount(profile.improvements),
                  "Pushes that lowered the G of an open entry.");
        ui.figure("Reopenings", formatCount(profile.reopenings),
                  "Pushes that opened a closed entry again.");
        ui.figure("Peak open list", formatCount(profile.peakOpen));
    }
    if (ui.run().isRecorded() && profile.seconds == 0) return;
    if (!ui.run().isRecorded())
        ui.figure("Memory", formatBytes(profile.memoryBytes),
                  "The search's nodes and open list, without the grid or the recording.");
    ui.figure("Search time",
              ui.run().isRecorded()
                  ? concat(1000 * profile.seconds, " ms")
                  : formatDigits(Ui::steadyTime("Search time", 1000 * profile.seconds), 2) + " ms",
              ui.run().isRecorded() ? "As your game measured it, with the recording."
                                    : "Measured without recording.");
    ui.rowLabel("Budget, ms");
    ui.numberField("Budget", "The time that your game gives to pathfinding in each frame.",
                   ui.view.frameBudget, 1e-6, 1e6, 4 * Ui::em());
    ImGui::SameLine();
    ui.rightAligned(countOf(profile.framesAt(ui.view.frameBudget), "frame"), ui.colors().text);

    if (ui.run().hasLoggedCosts()) return;
    ui.heading("Against the truth");
    ui.figure("Shortest cost",
              diagnosis->shortestCost ? formatNumber(*diagnosis->shortestCost) : "no path");
    ui.figure("Excess", concat(diagnosis->excess(), '%'));
    if (ui.run().isRecorded()) return;
    ui.figure(concat("Overestimated ", ui.scene().world().noun(), 's'),
              formatCount(check.overestimatedCells));
    ui.figure("Inconsistent steps", formatCount(check.inconsistentEdges));
    ui.figure("Largest safe weight", describeWeightLimit(check.largestSafeWeight),
              "For this goal, with reopening and stopping when the goal is taken.");
    ui.figure("Largest consistent weight", describeWeightLimit(check.largestConsistentWeight),
              "For this goal. It needs no reopening.");
}

} // namespace pathscope::detail
