#include "pathscope/overlay/detail/widgets/scroll_to_new.hpp"

#include <algorithm>

namespace pathscope::detail {

namespace {

/// Turns a height on the screen into one in the current panel's content.
float heightInPanel(float onScreen) {
    return onScreen - ImGui::GetWindowPos().y + ImGui::GetScrollY();
}

} // namespace

void ScrollToNew::beginFrame() {
    lastFrame_.swap(thisFrame_);
    thisFrame_.clear();
    framesLeft_ = std::max(0, framesLeft_ - 1);
}

void ScrollToNew::watch() {
    // A command runs a frame after its click, and a scroll bar that appears takes another.
    framesLeft_ = 4;
    beforeClick_ = lastFrame_;
    panel_ = ImGui::GetWindowDrawList();
    farthest_ = heightInPanel(ImGui::GetItemRectMin().y) - ImGui::GetFontSize() / 2;
}

void ScrollToNew::note(ImGuiID control) {
    thisFrame_.push_back(control);
    if (framesLeft_ == 0 || ImGui::GetWindowDrawList() != panel_ ||
        std::ranges::count(beforeClick_, control) > 0)
        return;
    const float bottom = heightInPanel(ImGui::GetItemRectMax().y) + ImGui::GetFontSize() / 2;
    const float wanted = std::min(bottom - ImGui::GetWindowHeight(), farthest_);
    if (wanted > ImGui::GetScrollY()) ImGui::SetScrollY(wanted);
}

} // namespace pathscope::detail
