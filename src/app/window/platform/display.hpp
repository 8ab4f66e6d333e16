#pragma once

#include "app/window/platform/input_queue.hpp"
#include "app/window/window_options.hpp"

namespace pathscope::app {

/// What the interface is drawn on, with its OpenGL context: a GLFW window, or a web page's canvas.
class Display {
public:
    /// Needs an ImGui context, and sets up the backends. Events go to `input`. Without a size, it
    /// takes one that suits the screen.
    static Result<std::unique_ptr<Display>> open(std::optional<WindowSize> size, InputQueue& input);

    Display() = default;
    Display(const Display&) = delete;
    Display& operator=(const Display&) = delete;
    virtual ~Display() = default;

    /// Collects events. It sleeps until there is one, for at most this many seconds.
    virtual void waitForEvents(double seconds) = 0;
    /// Tells ImGui the size and the time.
    virtual void beginFrame() = 0;
    /// Passes on a key, a character or a turn of the wheel.
    virtual void passToImGui(const InputEvent& event) = 0;
    virtual void present() = 0;

    /// The size in ImGui's units, and in pixels.
    virtual WindowSize size() const = 0;
    virtual WindowSize pixels() const = 0;
    /// The pixels that the system wants for one at 100%.
    virtual float contentScale() const = 0;

    virtual void setTitle(const std::string& title) = 0;
    virtual void setFullScreen(bool on) = 0;
    virtual void setVsync(bool on) = 0;
};

} // namespace pathscope::app
