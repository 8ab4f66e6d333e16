#include "pathscope/overlay/detail/widgets/scoped_style.hpp"

#include <cmath>

namespace pathscope::detail {

ScopedStyle::ScopedStyle(const Palette& colors, bool isCompact) {
    const auto set = [this](std::initializer_list<ImGuiCol> parts, Color color) {
        for (const ImGuiCol part : parts) ImGui::PushStyleColor(part, color);
        colors_ += static_cast<int>(parts.size());
    };
    const Color hovered = mix(colors.control, colors.text, 0.08F);
    const Color line = mix(colors.control, colors.text, 0.12F);
    set({ImGuiCol_Text}, colors.text);
    set({ImGuiCol_TextDisabled}, colors.dimText);
    set({ImGuiCol_WindowBg, ImGuiCol_MenuBarBg, ImGuiCol_TableHeaderBg}, colors.panel);
    set({ImGuiCol_PopupBg}, mix(colors.panel, colors.control, 0.25F));
    set({ImGuiCol_ChildBg, ImGuiCol_ScrollbarBg, ImGuiCol_TableRowBg, ImGuiCol_BorderShadow},
        Color{});
    set({ImGuiCol_FrameBg, ImGuiCol_Button, ImGuiCol_TitleBg, ImGuiCol_TitleBgActive},
        colors.control);
    set({ImGuiCol_FrameBgHovered, ImGuiCol_FrameBgActive, ImGuiCol_ButtonHovered,
         ImGuiCol_HeaderHovered},
        hovered);
    set({ImGuiCol_ButtonActive, ImGuiCol_Header, ImGuiCol_HeaderActive}, colors.selected);
    set({ImGuiCol_CheckMark, ImGuiCol_PlotHistogram, ImGuiCol_SliderGrab}, colors.accent);
    set({ImGuiCol_TextSelectedBg}, colors.accent.withAlpha(90));
    set({ImGuiCol_Border, ImGuiCol_Separator, ImGuiCol_ScrollbarGrab, ImGuiCol_TableBorderLight},
        line);
    set({ImGuiCol_TableRowBgAlt}, colors.control.withAlpha(110));

    set({ImGuiCol_ScrollbarGrabHovered, ImGuiCol_ScrollbarGrabActive}, colors.dimText);

    const auto scaled = [scale = ImGui::GetFontSize() / 16](float pixels) {
        return std::round(pixels * scale);
    };
    const auto size = [this](ImGuiStyleVar part, auto value) {
        ImGui::PushStyleVar(part, value);
        ++sizes_;
    };
    size(ImGuiStyleVar_WindowPadding, ImVec2{scaled(12), scaled(10)});
    size(ImGuiStyleVar_FramePadding, ImVec2{scaled(isCompact ? 7 : 9), scaled(isCompact ? 12 : 5)});
    size(ImGuiStyleVar_ItemSpacing, ImVec2{scaled(isCompact ? 5 : 8), scaled(isCompact ? 5 : 6)});
    size(ImGuiStyleVar_ItemInnerSpacing, ImVec2{scaled(8), scaled(4)});
    size(ImGuiStyleVar_CellPadding, ImVec2{scaled(6), scaled(2)});
    size(ImGuiStyleVar_FrameRounding, scaled(isCompact ? 7 : 4));
    size(ImGuiStyleVar_FrameBorderSize, 0.0F);
    size(ImGuiStyleVar_PopupRounding, scaled(6));
    size(ImGuiStyleVar_WindowRounding, scaled(6));
    size(ImGuiStyleVar_ScrollbarSize, scaled(isCompact ? 6 : 10));
}

ScopedStyle::~ScopedStyle() {
    ImGui::PopStyleVar(sizes_);
    ImGui::PopStyleColor(colors_);
}

} // namespace pathscope::detail
