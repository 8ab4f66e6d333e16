#include "app/window/platform/fonts.hpp"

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

} // namespace

Fonts loadFonts(float scale) {
    ImGui::GetIO().Fonts->Clear();
    addFont(interRegular(), 16 * scale, kAllGlyphs.data());
    return {.bold = addFont(interSemiBold(), 16 * scale, kLatinGlyphs.data()),
            .footnote = addFont(interRegular(), 12 * scale, kLatinGlyphs.data()),
            .prose = addFont(interRegular(), 15 * scale, kLatinGlyphs.data()),
            .heading = addFont(interSemiBold(), 13 * scale, kLatinGlyphs.data()),
            .caption = addFont(interRegular(), 26 * scale, kLatinGlyphs.data()),
            .large = addFont(interSemiBold(), 30 * scale, kAllGlyphs.data())};
}

} // namespace pathscope::app
