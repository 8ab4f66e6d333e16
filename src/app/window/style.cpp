#include "app/window/style.hpp"

#include <cmath>

namespace pathscope::app {

namespace {

/// Latin, Greek, Cyrillic, punctuation and arrows.
constexpr std::array<ImWchar, 9> kAllGlyphs = {0x20,   0x17F,  0x370,  0x4FF, 0x2010,
                                               0x2027, 0x2190, 0x2193, 0};
constexpr std::array<ImWchar, 3> kLatinGlyphs = {0x20, 0xFF, 0};

ImFont* addFont(std::span<const unsigned char> file, float size, const ImWchar* glyphs) {
    ImFontConfig config;
    config.FontDataOwnedByAtlas = false;
    config.OversampleH = 2;
    config.RasterizerMultiply = 1.15F;
    // ImGui does not write to font data that it does not own.
    auto* data = const_cast<unsigned char*>(file.data());
    return ImGui::GetIO().Fonts->AddFontFromMemoryTTF(data, static_cast<int>(file.size()),
                                                      std::round(size), &config, glyphs);
}

void setColors(ImGuiStyle& style, const Palette& colors) {
    const auto set = [&style](std::initializer_list<ImGuiCol> parts, Color color) {
        for (const ImGuiCol part : parts) style.Colors[part] = color.vector();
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
    set({ImGuiCol_ModalWindowDimBg}, rgb(0x000000).withAlpha(120));
}

} // namespace

Fonts loadFonts(float scale) {
    ImGui::GetIO().Fonts->Clear();
    addFont(interRegular(), 16 * scale, kAllGlyphs.data());
    return {.bold = addFont(interSemiBold(), 16 * scale, kLatinGlyphs.data()),
            .small = addFont(interRegular(), 12 * scale, kLatinGlyphs.data()),
            .heading = addFont(interSemiBold(), 13 * scale, kLatinGlyphs.data()),
            .large = addFont(interSemiBold(), 30 * scale, kLatinGlyphs.data())};
}

void applyStyle(const Palette& colors, float scale) {
    ImGuiStyle& style = ImGui::GetStyle();
    style = {};
    style.WindowPadding = {12, 10};
    style.FramePadding = {9, 5};
    style.ItemSpacing = {8, 6};
    style.ItemInnerSpacing = {8, 4};
    style.CellPadding = {6, 2};
    style.FrameRounding = 4;
    style.PopupRounding = 6;
    style.WindowRounding = 6;
    style.ScrollbarSize = 10;
    style.ScaleAllSizes(scale);
    setColors(style, colors);
}

} // namespace pathscope::app
