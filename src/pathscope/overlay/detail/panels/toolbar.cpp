#include "pathscope/overlay/detail/panels/panels.hpp"

namespace pathscope::detail {

namespace {

constexpr std::array<Choice, 4> kTools = {
    {{"inspect", "Inspect",
      "Drag to pan and scroll to zoom. Any tool drags the start and the goal. (I)"},
     {"wall", "Wall", "Paint walls. The right button pans. (W)"},
     {"erase", "Erase", "Paint free ground. (E)"},
     {"terrain", "Terrain", "Paint ground that costs more or less to enter. (T)"}}};

constexpr std::array<Choice, 4> kStrokes = {
    {{"brush", "Brush", "Paint wherever the mouse goes."},
     {"line", "Line", "Drag from one end to the other."},
     {"rectangle", "Rectangle", "Drag from corner to corner."},
     {"fill", "Fill", "Paint all the like cells that join the one clicked."}}};

void drawBrushControls(Ui& ui) {
    constexpr int kLargestBrush = 32;
    const float em = Ui::em();
    ViewState& view = ui.view;
    Ui::sameLineIfFits(6.2F * em);
    if (const auto chosen =
            ui.dropDown("Stroke", "How the tool paints.", kStrokes,
                        kStrokes[static_cast<std::size_t>(view.stroke)].label, 6.2F * em))
        view.stroke = static_cast<Stroke>(*chosen);
    if (view.stroke <= Stroke::Line) {
        Ui::sameLineIfFits(4.5F * em);
        if (float share = std::sqrt(toFloat(view.brushSize) / kLargestBrush);
            ui.slider("Size", "The brush's side, in cells.", share, concat("Size ", view.brushSize),
                      4.5F * em))
            view.brushSize =
                std::max(1, static_cast<int>(std::lround(share * share * kLargestBrush)));
    }
    if (view.tool != Tool::Ground) return;
    Ui::sameLineIfFits(5.3F * em);
    ImGui::AlignTextToFramePadding();
    ui.text("Cost");
    ImGui::SameLine();
    const auto typed = ui.textField("Cost", "What a step onto this ground is multiplied by.",
                                    formatExact(view.brushCost), 3 * em);
    if (const auto cost = parseCost(typed.value_or(""))) view.brushCost = *cost;
}

} // namespace

void drawToolbar(Ui& ui) {
    const float width = std::min(3.9F * Ui::em(), ImGui::GetContentRegionAvail().x / 7);
    for (std::size_t i = 0; i < kTools.size(); ++i) {
        if (ui.toggle(kTools[i].label, kTools[i].help, ui.view.tool == static_cast<Tool>(i), width))
            ui.view.tool = static_cast<Tool>(i);
        Ui::sameLineIfFits(width);
    }
    if (ui.button("Fit", "Show the whole map. (F)", width)) ui.view.camera.fitted = true;
    if (ui.view.tool != Tool::Inspect) {
        drawBrushControls(ui);
        return;
    }

    const Scene& scene = ui.scene();
    const std::string size = concat("  ·  ", scene.grid.width(), " × ", scene.grid.height());
    ImGui::SameLine();
    if (ImGui::GetContentRegionAvail().x < textSize(size).x + 3 * Ui::em()) return ImGui::NewLine();
    ImGui::AlignTextToFramePadding();
    ui.rightAligned(fitText(scene.name, ImGui::GetContentRegionAvail().x - textSize(size).x - 1) +
                        size,
                    ui.colors().dimText);
}

void drawMessage(Ui& ui) {
    if (const std::string caption = ui.lessonCaption(); !caption.empty())
        ui.card(ui.colors().goodText, [&] { ui.paragraph(caption); });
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
