#pragma once

#include "app/formats/picture.hpp"
#include "app/window/input_queue.hpp"
#include "app/window/window_options.hpp"
#include "pathscope/overlay/detail/color.hpp"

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
    FrameInput beginFrame();
    /// Returns when the frame has been drawn, but not shown.
    void render(Color background);
    /// The frame just rendered.
    Picture capture() const;
    void present();

    /// The display's scaling, as far as the framebuffer does not already account for it.
    float contentScale() const;
    /// Call between frames, after the fonts have changed.
    static void reloadFonts();
    void setTitle(const std::string& title);
    static void setVsync(bool on);

private:
    GLFWwindow* window_ = nullptr;
    bool hasImGui_ = false;
    InputQueue input_;
    std::string title_;
};

} // namespace pathscope::app
