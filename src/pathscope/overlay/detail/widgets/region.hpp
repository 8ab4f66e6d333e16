#pragma once

#include "pathscope/overlay/detail/widgets/geometry.hpp"
#include "pathscope/overlay/detail/widgets/imgui_compat.hpp"
#include <algorithm>
#include <cmath>

namespace pathscope::detail {

inline constexpr ImGuiWindowFlags kFixedRegion =
    ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse;

/// Draws `content` in a padded child window, at a place on the screen.
template <class Content>
void region(const char* id, Point corner, Point size, ImGuiWindowFlags flags,
            const Content& content) {
    ImGui::SetCursorScreenPos(corner);
    const float em = ImGui::GetFontSize();
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding,
                        ImVec2{std::round(0.8F * em), std::round(0.7F * em)});
    if (beginPaddedChild(id, {std::max(size.x, 1.0F), std::max(size.y, 1.0F)}, flags)) content();
    ImGui::EndChild();
    ImGui::PopStyleVar();
}

} // namespace pathscope::detail
