#pragma once

#include <imgui.h>

namespace pathscope::app {

/// Scrolls a panel or a list by dragging it, as a finger expects. Dear ImGui has only scroll bars.
class DragScrolling {
public:
    /// Call in each frame, before anything is drawn. A mouse must take hold of the panel between
    /// its controls. A finger's drag may begin on a control, which then is not pressed.
    void update(bool isFinger);

private:
    /// The innermost window under the pointer when it pressed, until the drag's way is known.
    ImGuiID pressed_ = 0;
    /// The window that is being dragged, and its scroll position when that began.
    ImGuiID dragged_ = 0;
    ImVec2 startScroll_;
};

} // namespace pathscope::app
