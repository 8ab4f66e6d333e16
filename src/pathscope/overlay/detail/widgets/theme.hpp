#pragma once

#include "pathscope/overlay/detail/widgets/color.hpp"

namespace pathscope::detail {

/// A theme's colors. The defaults are the dark theme.
struct Palette {
    Color backdrop = rgb(0x12141A);
    Color panel = rgb(0x1B1F27);
    Color control = rgb(0x2A303C);
    Color selected = rgb(0x2F5C8A);
    Color accent = rgb(0x4C9BE8);
    Color onAccent = rgb(0x0C1420);
    Color text = rgb(0xDDE1E8);
    Color dimText = rgb(0x929AA8);
    Color goodText = rgb(0x7CC4FF);
    Color warningText = rgb(0xFFBE6B);
    Color errorText = rgb(0xFF8F85);
    Color openText = rgb(0xE3BE55);

    Color ground = rgb(0x3A414E);
    Color wall = rgb(0x050608);
    Color costlyGround = rgb(0x8A5C3C);
    Color cheapGround = rgb(0x628088);
    Color start = rgb(0x2FA869);
    Color goal = rgb(0xE8564F);
    Color open = rgb(0x94741C);
    Color path = rgb(0xFFD75E);
    /// The path's outline, which sets it off from light ground.
    Color pathEdge = {};
    Color current = rgb(0xFFFFFF);
    Ramp closed = Ramp::between(rgb(0x1D477A), rgb(0x3476BA));
    Color shortest = rgb(0x6FE3F0);
    Color smoothed = rgb(0xFFFFFF);
    Color detour = rgb(0xE9A0FF);
    Color link = rgb(0x6EE7B7);
    Color oneWay = rgb(0xFFA370);
    Color overestimate = rgb(0xB4561A);
    /// Evenly spaced samples of viridis, by van der Walt and Smith (CC0).
    Ramp heat = {
        {rgb(0x440154), rgb(0x414487), rgb(0x2A788E), rgb(0x22A884), rgb(0x7AD151), rgb(0xFDE725)}};
    Ramp underestimate = Ramp::between(rgb(0x1C2C48), rgb(0xA8D2FF));
    /// The color of each kind of Work.
    std::array<Color, 3> work = {rgb(0x2F66A3), rgb(0xB58A1B), rgb(0xEBCFF7)};
    Color onlyHere = rgb(0xE08A2E);
    Color onlyThere = rgb(0x4C9BE8);
    Color inBoth = rgb(0x667084);
    /// A search in the replay's chart and lanes, if nothing is wrong with it.
    Color lane = rgb(0x4F739F);
    Color fixText = rgb(0x97D3A2);

    static Palette light();

    Color tooTight() const { return mix(ground, wall, 0.5F); }
    Color regionColor(std::uint32_t label) const {
        constexpr std::array kHues = {rgb(0x3572B0), rgb(0xD9932B), rgb(0x9A6BC9), rgb(0x3FA7A0),
                                      rgb(0xC9708F), rgb(0xA9AD52), rgb(0x8794A8)};
        return mix(kHues[(label - 1) % kHues.size()], ground,
                   0.15F * static_cast<float>((label - 1) / kHues.size() % 4));
    }
};

/// A theme's fonts. Null stands for the host's current font.
struct Fonts {
    ImFont* bold = nullptr;
    ImFont* footnote = nullptr;
    /// For paragraphs in narrow panels.
    ImFont* prose = nullptr;
    ImFont* heading = nullptr;
    ImFont* caption = nullptr;
    /// This font is for text that is drawn much larger than the rest.
    ImFont* large = nullptr;
};

struct Theme {
    Palette colors;
    Fonts fonts;
};

} // namespace pathscope::detail
