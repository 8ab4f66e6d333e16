#include "app/window/platform/input_queue.hpp"

#include "app/window/platform/imgui_backend_compat.hpp"

#include <GLFW/glfw3.h>
#include <imgui.h>
#include <imgui_impl_glfw.h>

#include <algorithm>

namespace pathscope::app {

namespace {

/// GLFW names keys by their place on a US keyboard; a shortcut means the letter on the key.
int keyAsLabeled(int key) {
    const char* name = key >= GLFW_KEY_APOSTROPHE && key <= GLFW_KEY_GRAVE_ACCENT
                           ? glfwGetKeyName(key, 0)
                           : nullptr;
    return name != nullptr && name[0] >= 'a' && name[0] <= 'z' ? GLFW_KEY_A + (name[0] - 'a') : key;
}

} // namespace

InputQueue& InputQueue::of(GLFWwindow* window) {
    return *static_cast<InputQueue*>(glfwGetWindowUserPointer(window));
}

void InputQueue::addPointer(GLFWwindow* window) {
    Event& event = events_.emplace_back(Event{Kind::Move});
    glfwGetCursorPos(window, &event.x, &event.y);
}

void InputQueue::attach(GLFWwindow* window) {
    glfwSetWindowUserPointer(window, this);
    glfwSetCursorPosCallback(window, [](GLFWwindow* w, double x, double y) {
        of(w).events_.push_back({.kind = Kind::Move, .x = x, .y = y});
    });
    glfwSetCursorEnterCallback(window, [](GLFWwindow* w, int entered) {
        if (entered == GLFW_TRUE)
            of(w).addPointer(w);
        else
            of(w).events_.push_back({Kind::Leave});
    });
    glfwSetMouseButtonCallback(window, [](GLFWwindow* w, int button, int action, int modifiers) {
        if (!of(w).mouse_ && std::ranges::count(of(w).events_, Kind::Move, &Event::kind) == 0)
            of(w).addPointer(w);
        of(w).events_.push_back({Kind::Button, button, action, modifiers});
    });
    glfwSetScrollCallback(window, [](GLFWwindow* w, double x, double y) {
        of(w).events_.push_back({.kind = Kind::Scroll, .x = x, .y = y});
    });
    glfwSetKeyCallback(window,
                       [](GLFWwindow* w, int key, int /*scancode*/, int action, int modifiers) {
                           // Repeats that pile up behind slow frames would go on after the key is
                           // released.
                           if (action != GLFW_REPEAT || of(w).events_.size() < 2)
                               of(w).events_.push_back({Kind::Key, key, action, modifiers});
                       });
    glfwSetCharCallback(window, [](GLFWwindow* w, unsigned character) {
        of(w).events_.push_back({Kind::Character, static_cast<int>(character)});
    });
    glfwSetDropCallback(window, [](GLFWwindow* w, int count, const char** paths) {
        of(w).dropped_.assign(paths, paths + count);
        of(w).events_.push_back({Kind::Drop});
    });
    glfwSetWindowCloseCallback(window,
                               [](GLFWwindow* w) { of(w).events_.push_back({Kind::Close}); });
    glfwSetWindowRefreshCallback(window,
                                 [](GLFWwindow* w) { of(w).events_.push_back({Kind::Redraw}); });
    glfwSetFramebufferSizeCallback(window, [](GLFWwindow* w, int /*width*/, int /*height*/) {
        of(w).events_.push_back({Kind::Redraw});
    });
}

void InputQueue::pass(GLFWwindow* window, const Event& event, FrameInput& input) {
    switch (event.kind) {
    case Kind::Move: mouse_ = {static_cast<float>(event.x), static_cast<float>(event.y)}; break;
    case Kind::Leave:
        if (std::ranges::count(buttons_, true) == 0) mouse_.reset();
        break;
    case Kind::Button:
        if (event.code < std::ssize(buttons_))
            buttons_[static_cast<std::size_t>(event.code)] = event.action == GLFW_PRESS;
        break;
    case Kind::Scroll: ImGui_ImplGlfw_ScrollCallback(window, event.x, event.y); break;
    case Kind::Key:
        ImGui_ImplGlfw_KeyCallback(window, event.code, 0, event.action, event.modifiers);
        if (event.action != GLFW_RELEASE)
            input.keys.push_back({keyAsLabeled(event.code), event.modifiers});
        break;
    case Kind::Character:
        ImGui_ImplGlfw_CharCallback(window, static_cast<unsigned>(event.code));
        break;
    case Kind::Drop: input.dropped = std::exchange(dropped_, {}); break;
    case Kind::Close: input.closeRequested = true; break;
    case Kind::Redraw: break;
    }
}

FrameInput InputQueue::deliver(GLFWwindow* window, bool showsPointer) {
    FrameInput input;
    // A pointer that the window merely opened under points at nothing, and must not put a tooltip
    // in a screenshot.
    if (!std::exchange(hasDelivered_, true) &&
        std::ranges::count(events_, Kind::Button, &Event::kind) == 0)
        std::erase_if(events_, [](const Event& event) { return event.kind == Kind::Move; });
    bool moved = false;
    while (!events_.empty()) {
        const Event event = events_.front();
        // The pointer arrives one frame before it presses, so that ImGui knows what is under it.
        if (event.kind == Kind::Button && moved) break;
        events_.pop_front();
        pass(window, event, input);
        moved = moved || event.kind == Kind::Move;
        if (event.kind == Kind::Button || event.kind == Kind::Key) break;
    }

    const ImVec2 position =
        mouse_ && showsPointer ? ImVec2{(*mouse_)[0], (*mouse_)[1]} : ImVec2{-FLT_MAX, -FLT_MAX};
    setMouseState(position, buttons_);
    return input;
}

} // namespace pathscope::app
