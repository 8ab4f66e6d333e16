#pragma once

#include "app/formats/file_io.hpp"

#include <deque>

struct GLFWwindow;

namespace pathscope::app {

struct KeyPress {
    int key = 0;
    int modifiers = 0;
};

/// What arrived for one frame, besides what was passed on to ImGui.
struct FrameInput {
    std::vector<KeyPress> keys;
    std::vector<FilePath> dropped;
    bool closeRequested = false;
};

/// Takes GLFW's events and hands them on in order, one press or release a frame. ImGui 1.86 has
/// no queue of its own, and would lose a click, a drag or a key that is quicker than a frame.
class InputQueue {
public:
    void attach(GLFWwindow* window);
    bool empty() const { return events_.empty(); }
    /// Call after the backend's NewFrame and before ImGui's.
    FrameInput deliver(GLFWwindow* window, bool showsPointer);

private:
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
    struct Event {
        Kind kind;
        int code = 0;
        int action = 0;
        int modifiers = 0;
        double x = 0;
        double y = 0;
    };

    static InputQueue& of(GLFWwindow* window);
    void addPointer(GLFWwindow* window);
    void pass(GLFWwindow* window, const Event& event, FrameInput& input);

    std::deque<Event> events_;
    std::vector<FilePath> dropped_;
    std::optional<std::array<float, 2>> mouse_;
    std::array<bool, 3> buttons_{};
    bool hasDelivered_ = false;
};

} // namespace pathscope::app
