#include "app/window/platform/input_queue.hpp"

#include "app/window/platform/display.hpp"
#include "app/window/platform/imgui_backend_compat.hpp"

#include <GLFW/glfw3.h>
#include <imgui.h>

#include <algorithm>

namespace pathscope::app {

void InputQueue::push(const InputEvent& event) {
    // Repeats that pile up behind slow frames would go on after the key is released.
    if (event.action != GLFW_REPEAT || events_.size() < 2) events_.push_back(event);
}

void InputQueue::drop(std::vector<FilePath> files) {
    dropped_ = std::move(files);
    push({InputEvent::Kind::Drop});
}

bool InputQueue::knowsPointer() const {
    return mouse_ || std::ranges::count(events_, InputEvent::Kind::Move, &InputEvent::kind) > 0;
}

void InputQueue::pass(Display& display, const InputEvent& event, FrameInput& input) {
    using Kind = InputEvent::Kind;
    switch (event.kind) {
    case Kind::Move:
        mouse_ = {static_cast<float>(event.x), static_cast<float>(event.y)};
        isTouched_ = event.code == 1;
        break;
    case Kind::Leave:
        if (std::ranges::count(buttons_, true) == 0) mouse_.reset();
        break;
    case Kind::Button:
        if (event.code >= std::ssize(buttons_)) break;
        buttons_[static_cast<std::size_t>(event.code)] = event.action == GLFW_PRESS;
        setMouseButton(event.code, event.action == GLFW_PRESS);
        break;
    case Kind::Key:
        if (event.action != GLFW_RELEASE) input.keys.push_back({event.label, event.modifiers});
        [[fallthrough]];
    case Kind::Scroll:
    case Kind::Character: display.passToImGui(event); break;
    case Kind::Drop: input.dropped = std::exchange(dropped_, {}); break;
    case Kind::Close: input.closeRequested = true; break;
    case Kind::Redraw: break;
    }
}

FrameInput InputQueue::deliver(Display& display, bool showsPointer) {
    using Kind = InputEvent::Kind;
    FrameInput input;
    // A pointer that the window merely opened under points at nothing, and must not put a tooltip
    // in a screenshot.
    if (!std::exchange(hasDelivered_, true) &&
        std::ranges::count(events_, Kind::Button, &InputEvent::kind) == 0)
        std::erase_if(events_, [](const InputEvent& event) { return event.kind == Kind::Move; });
    bool moved = false;
    while (!events_.empty()) {
        const InputEvent event = events_.front();
        // The pointer arrives one frame before it presses, so that ImGui knows what is under it.
        if (event.kind == Kind::Button && moved) break;
        events_.pop_front();
        pass(display, event, input);
        moved = moved || event.kind == Kind::Move;
        if (event.kind == Kind::Button || event.kind == Kind::Key) break;
    }

    const ImVec2 position =
        mouse_ && showsPointer ? ImVec2{(*mouse_)[0], (*mouse_)[1]} : ImVec2{-FLT_MAX, -FLT_MAX};
    setMouseState(position, buttons_);
    input.isTouched = isTouched_;
    return input;
}

} // namespace pathscope::app
