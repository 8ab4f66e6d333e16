#include "pathscope/overlay/detail/panels/splitter.hpp"

namespace pathscope::detail {

namespace {

constexpr float kNarrowestPanel = 14;

} // namespace

float widthOf(SidePanel panel, PanelSide side, float window) {
    if (panel.isHidden) return 0;
    const float usual = side == PanelSide::Left ? std::min(16.2F * Ui::em(), 0.27F * window)
                                                : std::min(21 * Ui::em(), 0.3F * window);
    return std::round(panel.width == 0 ? usual
                                       : std::min(std::max(panel.width, kNarrowestPanel) * Ui::em(),
                                                  0.4F * window));
}

float splitterWidth(SidePanel panel) {
    return std::round((panel.isHidden ? 0.8F : 0.35F) * Ui::em());
}

void drawSplitter(Ui& ui, const char* name, SidePanel& panel, PanelSide side, float width,
                  Box whole) {
    const bool isLeft = side == PanelSide::Left;
    const float thickness = std::max(1.0F, splitterWidth(panel));
    const Box bar =
        Box::at({isLeft ? whole.min.x + width : whole.max.x - width - thickness, whole.min.y},
                {thickness, std::max(1.0F, whole.size().y)});
    ImGui::SetCursorScreenPos(bar.min);
    const bool wasClicked =
        ImGui::InvisibleButton(name, bar.size()) && ImGui::GetIO().MouseDragMaxDistanceSqr[0] < 16;
    ui.describe(name, panel.isHidden ? "Click to show the panel."
                                     : "Drag to resize the panel, or to the edge to hide it. A "
                                       "double click gives the usual width.");
    const bool isLit = ImGui::IsItemHovered() || ImGui::IsItemActive();
    if (isLit) ImGui::SetMouseCursor(ImGuiMouseCursor_ResizeEW);
    if (ImGui::IsItemActive() && ImGui::IsMouseDragging(ImGuiMouseButton_Left)) {
        const float x = ImGui::GetIO().MousePos.x;
        const float lines =
            std::round(4 * (isLeft ? x - whole.min.x : whole.max.x - x) / Ui::em()) / 4;
        panel.isHidden = lines < kNarrowestPanel / 2;
        panel.width = panel.isHidden ? 0 : std::clamp(lines, kNarrowestPanel, 200.0F);
    }
    if (wasClicked) panel.isHidden = false;
    if (ImGui::IsItemHovered() && ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left)) panel = {};

    ImDrawList& list = *ImGui::GetWindowDrawList();
    if (isLit) list.AddRectFilled(bar.min, bar.max, ui.colors().selected);
    const Point grip{std::max(1.0F, Ui::em() / 14), Ui::em()};
    list.AddRectFilled(bar.center() - grip, bar.center() + grip,
                       ui.colors().dimText.withAlpha(panel.isHidden ? 255 : 110));
}

} // namespace pathscope::detail
