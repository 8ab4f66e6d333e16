#pragma once

#include "app/formats/pictures/picture.hpp"
#include "app/window/platform/input_queue.hpp"
#include "app/window/window_options.hpp"
#include "pathscope/overlay/detail/widgets/color.hpp"

namespace pathscope::app {

/// The GLFW window, its OpenGL context and ImGui's backends.
class Platform {
public:
    /// Opens the window. Without a size, it takes one that suits the screen.
    static Result<std::unique_ptr<Platform>> open(std::optional<WindowSize> size);

    Platform() = default;
    Platform(const Platform&) = delete;
    Platform& operator=(const Platform&) = delete;
    ~Platform();

    /// Sleeps until there is input or this many seconds have passed. Returns whether there is.
    bool waitForInput(double seconds);
    /// Starts a frame and returns its input. Without `showsPointer`, ImGui sees no pointer.
    FrameInput beginFrame(bool showsPointer = true);
    /// Returns when the frame has been drawn, but not shown.
    void render(Color background);
    /// The frame just rendered.
    Picture capture() const;
    void present();

    /// The scale to draw the interface at: `wanted` times the display's scaling, less what the
    /// framebuffer already applies, and no more than lets the panels fit. A slide grows with the
    /// window instead.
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
