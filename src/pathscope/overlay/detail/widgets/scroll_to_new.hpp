#pragma once

#include <imgui.h>

#include <vector>

namespace pathscope::detail {

/// Scrolls the controls that a click has brought up into view, such as those of a section that was
/// folded. It compares the controls of the next few frames with those from before the click, and
/// never scrolls the clicked one out of its panel.
class ScrollToNew {
public:
    void beginFrame();
    /// Call when the last item has been clicked.
    void watch();
    void stopWatching() { framesLeft_ = 0; }
    /// Call after each control.
    void note(ImGuiID control);

private:
    std::vector<ImGuiID> thisFrame_;
    std::vector<ImGuiID> lastFrame_;
    std::vector<ImGuiID> beforeClick_;
    /// The clicked control's panel is known by its draw list.
    const ImDrawList* panel_ = nullptr;
    /// The scroll position that would put the clicked control at the top.
    float farthest_ = 0;
    int framesLeft_ = 0;
};

} // namespace pathscope::detail
