#pragma once

#include <imgui.h>

#include <algorithm>
#include <array>
#include <cstdint>

namespace pathscope::detail {

/// A color in the byte order of a texture, whatever order the host gives ImU32.
struct Color {
    std::uint8_t r = 0;
    std::uint8_t g = 0;
    std::uint8_t b = 0;
    std::uint8_t a = 0;

    constexpr operator ImU32() const { return IM_COL32(r, g, b, a); }
    ImVec4 vector() const { return ImGui::ColorConvertU32ToFloat4(*this); }
    constexpr Color withAlpha(std::uint8_t alpha) const { return {r, g, b, alpha}; }
    constexpr bool isLight() const { return 3 * r + 6 * g + b > 1450; }

    friend constexpr bool operator==(Color, Color) = default;
};

constexpr Color rgb(std::uint32_t hex) {
    return {static_cast<std::uint8_t>(hex >> 16U), static_cast<std::uint8_t>(hex >> 8U),
            static_cast<std::uint8_t>(hex), 255};
}

constexpr Color mix(Color from, Color to, float share) {
    const auto channel = [share](float a, float b) {
        return static_cast<std::uint8_t>(a + (b - a) * share);
    };
    return {channel(from.r, to.r), channel(from.g, to.g), channel(from.b, to.b),
            channel(from.a, to.a)};
}

/// A color gradient with evenly spaced stops. shaders/cells.frag has the same number of stops.
struct Ramp {
    static constexpr std::size_t kStops = 6;
    std::array<Color, kStops> stops;

    static constexpr Ramp between(Color low, Color high) {
        Ramp ramp;
        for (std::size_t i = 0; i < kStops; ++i)
            ramp.stops[i] = mix(low, high, static_cast<float>(i) / (kStops - 1));
        return ramp;
    }
    constexpr Color at(float share) const {
        const float position = (share > 0 ? std::min(share, 1.0F) : 0.0F) * (kStops - 1);
        const std::size_t stop = std::min(static_cast<std::size_t>(position), kStops - 2);
        return mix(stops[stop], stops[stop + 1], position - static_cast<float>(stop));
    }
};

} // namespace pathscope::detail
