#include "app/window/drag_scrolling.hpp"

#include <imgui_internal.h>

#include <algorithm>
#include <cmath>
#include <utility>

namespace pathscope::app {

namespace {

/// The window, or the nearest one around it, that a drag by so many pixels down would scroll.
ImGuiWindow* windowToScroll(ImGuiWindow* window, float down) {
    ImGuiWindow* atItsEnd = nullptr;
    for (; window != nullptr && (window->Flags & ImGuiWindowFlags_NoScrollWithMouse) == 0;
         window = window == window->RootWindow ? nullptr : window->ParentWindow) {
        if (down > 0 ? window->Scroll.y > 0 : window->Scroll.y < window->ScrollMax.y) return window;
        if (window->ScrollMax.y > 0) atItsEnd = window;
    }
    return atItsEnd;
}

} // namespace

void DragScrolling::update(bool isFinger) {
    const ImGuiContext& context = *ImGui::GetCurrentContext();
    if (!ImGui::IsMouseDown(ImGuiMouseButton_Left)) pressed_ = dragged_ = 0;
    if (ImGui::IsMouseClicked(ImGuiMouseButton_Left) && context.HoveredWindow != nullptr)
        pressed_ = context.HoveredWindow->ID;
    if (!ImGui::IsMouseDragging(ImGuiMouseButton_Left)) return;

    const ImVec2 drag = ImGui::GetMouseDragDelta(ImGuiMouseButton_Left);
    if (ImGuiWindow* pressed = ImGui::FindWindowByID(std::exchange(pressed_, 0))) {
        const bool isAcross = std::abs(drag.x) > std::abs(drag.y);
        const ImGuiWindow* window =
            isAcross && pressed->ScrollbarX ? pressed : windowToScroll(pressed, drag.y);
        const bool holdsControl = context.ActiveId != 0 && context.ActiveId != pressed->MoveId;
        // A slider is dragged across, and the tree, which scrolls both ways, pans by itself.
        const bool keepsControl =
            !isFinger || isAcross || pressed->ScrollbarX ||
            context.ActiveId == ImGui::GetWindowScrollbarID(pressed, ImGuiAxis_Y);
        if (window == nullptr || (holdsControl && keepsControl)) return;
        if (holdsControl) ImGui::ClearActiveID();
        dragged_ = window->ID;
        startScroll_ = window->Scroll;
    }
    if (ImGuiWindow* dragged = ImGui::FindWindowByID(dragged_)) {
        if (dragged->ScrollbarX)
            ImGui::SetScrollX(dragged, std::max(0.0F, startScroll_.x - drag.x));
        ImGui::SetScrollY(dragged, std::max(0.0F, startScroll_.y - drag.y));
    }
}

} // namespace pathscope::app
