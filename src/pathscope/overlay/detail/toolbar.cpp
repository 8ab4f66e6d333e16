#include "pathscope/overlay/detail/panels.hpp"

namespace pathscope::detail {

namespace {

constexpr std::array<Choice, 4> kTools = {
    {{"inspect", "Inspect",
      "Drag to pan and scroll to zoom. Any tool drags the start and the goal. (I)"},
     {"wall", "Wall", "Paint walls. The right button pans. (W)"},
     {"erase", "Erase", "Paint free ground. (E)"},
     {"terrain", "Terrain", "Paint ground that costs more or less to enter. (T)"}}};

} // namespace

void drawToolbar(Ui& ui) {
    const float width = 3.9F * Ui::em();
    for (std::size_t i = 0; i < kTools.size(); ++i) {
        if (ui.toggle(kTools[i].label, kTools[i].help, ui.view.tool == static_cast<Tool>(i), width))
            ui.view.tool = static_cast<Tool>(i);
        Ui::sameLineIfFits(width);
    }
    if (ui.button("Fit", "Show the whole map. (F)", width)) ui.view.camera.fitted = true;
    if (ui.view.tool == Tool::Terrain) {
        Ui::sameLineIfFits(6 * Ui::em());
        ImGui::AlignTextToFramePadding();
        ui.text("Cost");
        ImGui::SameLine();
        const auto typed = ui.textField("Cost", "What a step onto this ground is multiplied by.",
                                        formatNumber(ui.view.brushCost), 3 * Ui::em());
        if (const auto cost = parseCost(typed.value_or(""))) ui.view.brushCost = toFloat(*cost);
    }

    const Scene& scene = ui.scene();
    const std::string size = concat("  ·  ", scene.grid.width(), " × ", scene.grid.height());
    ImGui::SameLine();
    ImGui::AlignTextToFramePadding();
    ui.rightAligned(fitText(scene.name, ImGui::GetContentRegionAvail().x - textSize(size).x - 1) +
                        size,
                    ui.colors().dimText);
}

void drawMessage(Ui& ui) {
    if (ui.view.message.empty()) return;
    const Color color = ui.view.messageIsError ? ui.colors().errorText : ui.colors().goodText;
    ImGui::PushID("message");
    ui.card(color, [&] {
        const float buttonStart =
            ImGui::GetCursorPosX() + ImGui::GetContentRegionAvail().x - Ui::buttonWidth("Dismiss");
        ImGui::PushTextWrapPos(buttonStart - Ui::em());
        ImGui::AlignTextToFramePadding();
        ui.text(ui.view.message, color);
        ImGui::PopTextWrapPos();
        ImGui::SameLine();
        ImGui::SetCursorPosX(buttonStart);
        if (ui.button("Dismiss", "Hide this message. (Esc)")) ui.view.message.clear();
    });
    ImGui::PopID();
}

} // namespace pathscope::detail
