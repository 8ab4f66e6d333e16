#pragma once

#include "app/formats/pictures/picture.hpp"
#include "app/window/input_queue.hpp"
#include "app/window/window_options.hpp"
#include "pathscope/overlay/detail/widgets/color.hpp"

namespace pathscope::app {

/// The GLFW window, its OpenGL context and ImGui's backends.
class Platform {
public:
    /// Without a size, takes one that suits the screen.
    static Result<std::unique_ptr<Platform>> open(std::optional<WindowSize> size);

    Platform() = default;
    Platform(const Platform&) = delete;
    Platform& operator=(const Platform&) = delete;
    ~Platform();

    /// Sleeps until there is input or this many seconds have passed. Returns whether there is.
    bool waitForInput(double seconds);
    /// Without `listens`, ImGui is shown no pointer.
    FrameInput beginFrame(bool listens = true);
    /// Returns when the frame has been drawn, but not shown.
    void render(Color background);
    /// The frame just rendered.
    Picture capture() const;
    void present();

    /// The user's wish times the display's scaling, as far as the framebuffer does not already
    /// account
    /// for that and the panels fit in the window. A slide grows with the window instead.
    float interfaceScale(float wanted, bool isSlide) const;

    void setTitle(const std::string& title);
    void setFullScreen(bool on);
    static void setVsync(bool on);

private:
    GLFWwindow* window_ = nullptr;
    bool hasImGui_ = false;
    InputQueue input_;
    std::string title_;
    /// The position and size to go back to, while it fills the screen.
    std::optional<std::array<int, 4>> windowed_;
};

} // namespace pathscope::app
