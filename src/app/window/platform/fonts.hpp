#pragma once

#include "app/formats/app_namespace.hpp"
#include "pathscope/overlay/detail/widgets/theme.hpp"

#include <span>

namespace pathscope::app {

// The build embeds these font files from the Inter package.
std::span<const unsigned char> interRegular();
std::span<const unsigned char> interSemiBold();

/// Replaces ImGui's fonts. Call between frames.
Fonts loadFonts(float scale);

} // namespace pathscope::app
