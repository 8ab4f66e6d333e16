#pragma once

#include "app/formats/file_io.hpp"

#include <deque>

namespace pathscope::app {

class Display;

/// Keys and modifiers have GLFW's numbers on every platform.
struct KeyPress {
    int key = 0;
    int modifiers = 0;
};

struct InputEvent {
    /// src/app/web/input.js has these numbers too.
    enum class Kind : std::uint8_t {
        Move,
        Leave,
        Button,
        Scroll,
        Key,
        Character,
        Drop,
        Close,
        Redraw
    };
    Kind kind;
    /// The button, the key by its place on a US keyboard, or the character. For a move, 1 says that
    /// the pointer is a finger.
    int code = 0;
    /// GLFW_PRESS, GLFW_RELEASE or GLFW_REPEAT.
    int action = 0;
    int modifiers = 0;
    double x = 0;
    double y = 0;
    /// The key by the letter on it, which is what a shortcut means.
    int label = code;
};

/// What arrived for one frame, besides what was passed on to ImGui.
struct FrameInput {
    std::vector<KeyPress> keys;
    std::vector<FilePath> dropped;
    bool closeRequested = false;
    /// Whether the pointer was last moved by a finger.
    bool isTouched = false;
};

/// Takes the display's events and hands them on in order, one press or release a frame. ImGui 1.86
/// has no queue of its own, and would lose a click, a drag or a key that is quicker than a frame.
class InputQueue {
public:
    void push(const InputEvent& event);
    void drop(std::vector<FilePath> files);
    bool empty() const { return events_.empty(); }
    /// Whether any event has said where the pointer is.
    bool knowsPointer() const;
    /// Call after the display's beginFrame and before ImGui's NewFrame.
    FrameInput deliver(Display& display, bool showsPointer);

private:
    void pass(Display& display, const InputEvent& event, FrameInput& input);

    std::deque<InputEvent> events_;
    std::vector<FilePath> dropped_;
    std::optional<std::array<float, 2>> mouse_;
    std::array<bool, 3> buttons_{};
    bool isTouched_ = false;
    bool hasDelivered_ = false;
};

} // namespace pathscope::app
