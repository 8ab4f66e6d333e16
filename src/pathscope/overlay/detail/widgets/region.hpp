#pragma once

#include "pathscope/overlay/detail/widgets/geometry.hpp"
#include "pathscope/overlay/detail/widgets/imgui_compat.hpp"
#include <algorithm>
#include <cmath>
#include <cstdint>
#include <tuple>
#include <utility>

namespace pathscope::detail {

inline constexpr ImGuiWindowFlags kFixedRegion =
    ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse;

/// The room that a region keeps free along its edges.
inline Point regionPadding() {
    const float em = ImGui::GetFontSize();
    return {std::round(0.8F * em), std::round(0.7F * em)};
}

/// Draws `content` in a padded child window, at a place on the screen.
template <class Content>
void region(const char* id, Point corner, Point size, ImGuiWindowFlags flags,
            const Content& content, Point padding = regionPadding()) {
    ImGui::SetCursorScreenPos(corner);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, padding);
    if (beginPaddedChild(id, {std::max(size.x, 1.0F), std::max(size.y, 1.0F)}, flags)) content();
    ImGui::EndChild();
    ImGui::PopStyleVar();
}

/// Draws `content` in a part of the screen that has less padding, as the compact layout does.
template <class Content>
void slimRegion(const char* id, Box box, ImGuiWindowFlags flags, const Content& content) {
    region(id, box.min, box.size(), flags, content,
           {std::round(ImGui::GetFontSize() / 2), ImGui::GetStyle().ItemSpacing.y});
}

/// The height of a region whose text changes from frame to frame. It only grows while its subject,
/// its width and its font stay the same, so that the map beside it holds still.
class SteadyHeight {
public:
    float of(std::uint64_t subject, float width, float least) {
        const std::tuple layout{subject, width, ImGui::GetFontSize()};
        if (std::exchange(layout_, layout) != layout) height_ = 0;
        return std::round(std::max(least, height_));
    }
    /// Call at the end of the region's content.
    void measure() {
        const ImGuiStyle& style = ImGui::GetStyle();
        height_ =
            std::max(height_, ImGui::GetCursorPosY() - style.ItemSpacing.y + style.WindowPadding.y);
    }

private:
    std::tuple<std::uint64_t, float, float> layout_;
    float height_ = 0;
};

} // namespace pathscope::detail
