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
        const bool holdsControl = context.ActiveId != 0 && context.ActiveId != pressed->MoveId;
        const bool keepsControl =
            !isFinger || std::abs(drag.x) > std::abs(drag.y) ||
            context.ActiveId == ImGui::GetWindowScrollbarID(pressed, ImGuiAxis_Y);
        const ImGuiWindow* window = windowToScroll(pressed, drag.y);
        if (window == nullptr || (holdsControl && keepsControl)) return;
        if (holdsControl) ImGui::ClearActiveID();
        dragged_ = window->ID;
        startScroll_ = window->Scroll.y;
    }
    if (ImGuiWindow* dragged = ImGui::FindWindowByID(dragged_))
        ImGui::SetScrollY(dragged, std::max(0.0F, startScroll_ - drag.y));
}

} // namespace pathscope::app
