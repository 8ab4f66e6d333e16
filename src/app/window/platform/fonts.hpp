#pragma once

#include "app/formats/app_namespace.hpp"
#include "pathscope/overlay/detail/widgets/geometry.hpp"
#include "pathscope/overlay/detail/widgets/theme.hpp"

#include <span>

namespace pathscope::app {

// The build embeds these font files from the Inter package.
std::span<const unsigned char> interRegular();
std::span<const unsigned char> interSemiBold();

/// The scale to draw the interface at: `wanted` times the screen's density, and no more than lets
/// the panels fit. A slide grows with the screen instead. Only a phone's screen is left with so few
/// lines of text that it gets the compact layout.
float scaleForScreen(Point size, float density, float wanted, bool isSlide);
/// Replaces ImGui's fonts. Call between frames.
Fonts loadFonts(float scale);

} // namespace pathscope::app
