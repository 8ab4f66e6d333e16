#pragma once

#include "app/formats/pictures/picture.hpp"
#include "app/window/platform/display.hpp"
#include "pathscope/overlay/detail/widgets/color.hpp"

namespace pathscope::app {

/// Runs ImGui's frames on a display.
class Platform {
public:
    /// Opens the window. Without a size, it takes one that suits the screen.
    static Result<std::unique_ptr<Platform>> open(std::optional<WindowSize> size);

    Platform();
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
    void present() { display_->present(); }

    /// scaleForScreen() of this display. Its density is its scaling, less what the framebuffer
    /// already applies.
    float interfaceScale(float wanted, bool isSlide) const;

    void setTitle(const std::string& title);
    void setFullScreen(bool on);
    void setVsync(bool on) { display_->setVsync(on); }

private:
    InputQueue input_;
    std::unique_ptr<Display> display_;
    std::string title_;
    bool isFullScreen_ = false;
};

} // namespace pathscope::app
