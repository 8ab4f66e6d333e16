#pragma once

#include "pathscope/overlay/detail/widgets/theme.hpp"

namespace pathscope::detail {

/// Gives ImGui pathscope's colors and spacing while it lives, and then puts the host's back.
class ScopedStyle {
public:
    /// Sizes follow the current font. In the compact layout, a control is as high as a finger.
    explicit ScopedStyle(const Palette& colors, bool isCompact = false);
    ScopedStyle(const ScopedStyle&) = delete;
    ScopedStyle& operator=(const ScopedStyle&) = delete;
    ~ScopedStyle();

private:
    int colors_ = 0;
    int sizes_ = 0;
};

} // namespace pathscope::detail
