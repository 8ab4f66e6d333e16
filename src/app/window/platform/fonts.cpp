#include "app/window/platform/fonts.hpp"

#include <algorithm>
#include <cmath>

namespace pathscope::app {

namespace {

/// Latin, Greek, Cyrillic, punctuation and arrows. The web page's fonts are cut down to these.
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

float scaleForScreen(Point size, float density, float wanted, bool isSlide) {
    const auto inSteps = [](float value) { return std::floor(8 * value) / 8; };
    // On a phone a line of text is 18 points high, and a control 46, if 20 lines then fit across.
    if (const Point points = size * (1 / density); points.x < 800 || points.y < 450)
        return density * std::max(0.75F, std::min(1.125F * wanted,
                                                  inSteps(std::min(points.x, points.y) / 320)));
    const float room = std::min(size.x / 1200, size.y / 675);
    if (isSlide) return std::clamp(inSteps(room * std::min(wanted, 1.25F)), 0.5F, 4.0F);
    const float usual = density * std::clamp(inSteps(room / density), 0.75F, 1.0F);
    return std::min(usual * wanted, std::max(0.75F, inSteps(1.5F * room)));
}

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
