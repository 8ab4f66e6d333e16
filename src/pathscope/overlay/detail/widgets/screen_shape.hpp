#pragma once

#include "pathscope/overlay/detail/widgets/geometry.hpp"

#include <cstdint>

namespace pathscope::detail {

/// A wide screen has the panels beside the map. The other two are a phone's, and get the compact
/// layout: controls as large as a finger, and the panels as sheets.
enum class ScreenShape : std::uint8_t { Wide, Upright, Sideways };

/// `lines` is the room that there is, in lines of text.
constexpr ScreenShape shapeOfScreen(Point lines) {
    if (lines.x >= 50 && lines.y >= 28) return ScreenShape::Wide;
    return lines.x >= 31 && lines.x > lines.y ? ScreenShape::Sideways : ScreenShape::Upright;
}

} // namespace pathscope::detail
