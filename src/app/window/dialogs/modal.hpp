#pragma once

#include "pathscope/overlay/detail/widgets/imgui_compat.hpp"
#include "pathscope/overlay/detail/widgets/widgets.hpp"

namespace pathscope::detail {

/// A phone has no Esc, and a dialog's own buttons may be out of view.
inline void drawTitleWithCross(Widgets& ui, std::string_view title) {
    const float cross = ImGui::GetCursorPosX() + Widgets::roomLeft() - ImGui::GetFrameHeight();
    ImGui::AlignTextToFramePadding();
    ui.text(fitText(title, cross - 2 * Widgets::em()), ui.theme.colors.text, ui.theme.fonts.bold);
    ImGui::SameLine(cross);
    if (ImGui::Button("##close", {ImGui::GetFrameHeight(), 0})) ImGui::CloseCurrentPopup();
    ui.describe("Close the dialog", "(Esc)");
    const Point center = Box::ofLastItem().center();
    const float arm = Widgets::em() / 3;
    for (const Point way : {Point{arm, arm}, Point{arm, -arm}})
        ImGui::GetWindowDrawList()->AddLine(center - way, center + way, ui.theme.colors.text,
                                            arm / 3);
}

/// Draws a dialog of this width, in lines of text, that opens when `opening` is set. Esc closes it.
template <class Content>
void drawModal(Widgets& ui, const char* id, std::string_view title, bool opening, float width,
               const Content& content) {
    if (opening) ImGui::OpenPopup(id);
    const Point screen = ImGui::GetIO().DisplaySize;
    const float pixels = std::min(width * Widgets::em(), 0.95F * screen.x);
    // A phone's keyboard covers the lower half of its screen.
    if (ui.isCompact())
        ImGui::SetNextWindowPos({screen.x / 2, 0.025F * screen.y}, ImGuiCond_Always, {0.5F, 0});
    else
        ImGui::SetNextWindowPos(screen * 0.5F, ImGuiCond_Always, {0.5F, 0.5F});
    ImGui::SetNextWindowSizeConstraints({pixels, 0}, {pixels, 0.95F * screen.y});
    if (!ImGui::BeginPopupModal(id, nullptr,
                                ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_AlwaysAutoResize |
                                    ImGuiWindowFlags_NoMove))
        return;
    if (ui.isCompact())
        drawTitleWithCross(ui, title);
    else
        ui.paragraph(title, ui.theme.colors.text, ui.theme.fonts.bold);
    content();
    if (isKeyPressed(ImGuiKey_Escape)) ImGui::CloseCurrentPopup();
    ImGui::EndPopup();
}

} // namespace pathscope::detail
