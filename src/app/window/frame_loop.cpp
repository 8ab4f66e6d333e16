#include "app/window/frame_loop.hpp"

#include "app/window/actions/actions.hpp"
#include "app/window/gif_recording.hpp"
#include "app/window/platform/fonts.hpp"
#include "app/window/platform/imgui_backend_compat.hpp"
#include "app/window/platform/platform.hpp"
#include "pathscope/gl/detail/shader_renderer.hpp"
#include <GLFW/glfw3.h>
#include <functional>
#include <string_view>

namespace pathscope::app {

namespace {

/// ImGui lays some things out a frame or two after what causes them, and one can lead to the next.
/// So the window sleeps only after this many frames with the same shapes.
constexpr int kFramesToSettle = 3;
/// A layout that never comes to rest must not keep the window awake.
constexpr int kMostRestlessFrames = 20;
constexpr double kIdleSeconds = 0.25;

FilePath freeScreenshotName() {
    std::error_code ignored;
    for (int number = 1;; ++number)
        if (const FilePath name = concat("pathscope-", number, ".png");
            !std::filesystem::exists(name, ignored))
            return name;
}

/// A hash of the shapes in the frame that was last rendered.
std::size_t hashOfShapes() {
    const ImDrawData& frame = *ImGui::GetDrawData();
    std::size_t hash = 0;
    for (int index = 0; index < frame.CmdListsCount; ++index) {
        const auto& vertices = frame.CmdLists[index]->VtxBuffer;
        hash = 31 * hash +
               std::hash<std::string_view>()({reinterpret_cast<const char*>(vertices.Data),
                                              static_cast<std::size_t>(vertices.size_in_bytes())});
    }
    return hash;
}

class FrameLoop {
public:
    FrameLoop(const WindowOptions& options, MainWindow& window, Platform& platform,
              ShaderRenderer& renderer)
        : options_(options), window_(window), platform_(platform), renderer_(renderer) {}

    Result<FrameStatistics> run() {
        platform_.setVsync(!options_.isScripted());
        if (!options_.gif.empty())
            if (auto recorded = record(options_.gif); !recorded) return recorded.error();
        for (bool isLast = false; !isLast;) {
            if (nextTick_.hasPassed()) {
                nextTick_ = Deadline::in(std::chrono::milliseconds(200));
                const auto began = Deadline::Clock::now();
                if (window_.project().tick()) wake();
                tickTime_ = Deadline::Clock::now() - began;
            }
            const bool isIdle = settling_ == 0 && !options_.frames;
            if (platform_.waitForInput(isIdle ? kIdleSeconds : 0))
                wake();
            else if (isIdle)
                continue;

            drawFrame();
            if (window_.view().needsAnotherFrame() || window_.isLoading() || window_.isChecking())
                wake();
            else if (settling_ > 0)
                settle();
            isLast =
                window_.hasQuit() || (options_.frames ? statistics_.frames >= *options_.frames
                                                      : options_.isScripted() && settling_ == 0);
            if (isLast && !options_.screenshot.empty())
                if (auto saved = savePng(options_.screenshot, platform_.capture()); !saved)
                    return saved.error();
            platform_.present();
            serveCaptures();
        }
        statistics_.uploadedTexels = renderer_.uploadedTexels();
        return statistics_;
    }

private:
    void wake() {
        settling_ = kFramesToSettle;
        restlessFrames_ = 0;
    }

    /// Counts a frame that nothing but the layout has a reason to change.
    void settle() {
        const std::size_t shapes = hashOfShapes();
        if (std::exchange(shapes_, shapes) != shapes && ++restlessFrames_ < kMostRestlessFrames)
            settling_ = kFramesToSettle;
        --settling_;
    }

    /// Draws a picture to save: without the pointer, and after a few frames, so that no menu or
    /// tooltip is in it.
    std::optional<Picture> drawStill(bool waitsForWork) {
        for (int left = kFramesToSettle;; platform_.present()) {
            platform_.waitForInput(0);
            updateStyle();
            const FrameInput input = platform_.beginFrame(false);
            window_.runFrame(renderer_);
            platform_.render(window_.ui().colors().panel);
            if (input.closeRequested ||
                std::ranges::count(input.keys, GLFW_KEY_ESCAPE, &KeyPress::key) > 0)
                return std::nullopt;
            left = waitsForWork && window_.view().needsAnotherFrame() ? kFramesToSettle : left - 1;
            if (left == 0) return platform_.capture();
        }
    }

    Result<void> record(const FilePath& path) {
        if (auto allowed = window_.project().checkExportTarget(path); !allowed) return allowed;
        platform_.setTitle("Recording a GIF; Esc gives up - pathscope");
        return recordGif(window_, path, [this] { return drawStill(true); });
    }

    void serveCaptures() {
        const auto [wantsScreenshot, gif] = std::exchange(window_.captures, {});
        ViewState& view = window_.ui().view;
        const auto report = [&](const FilePath& path, const Result<void>& saved) {
            if (saved)
                view.showNote("Saved as " + path.string());
            else
                view.showError(saved.error().message);
            wake();
        };
        if (!gif.empty()) report(gif, record(gif));
        if (!wantsScreenshot) return;
        view.message.clear();
        FilePath path = freeScreenshotName();
        if (std::error_code ignored; !window_.system.isBrowser)
            path = std::filesystem::absolute(path, ignored);
        if (const auto picture = drawStill(false)) report(path, savePng(path, *picture));
    }

    void updateStyle() {
        const bool isPresenting = window_.ui().view.isPresenting;
        if (!options_.size && !options_.isScripted()) platform_.setFullScreen(isPresenting);
        const float scale = platform_.interfaceScale(window_.preferences().scale, isPresenting);
        if (std::exchange(scale_, scale) == scale) return;
        Theme& theme = window_.ui().theme;
        theme.fonts = loadFonts(scale);
        adoptNewFonts();
    }

    void drawFrame() {
        const auto began = Deadline::Clock::now() - std::exchange(tickTime_, {});
        updateStyle();
        const FrameInput input = platform_.beginFrame();
        window_.ui().isTouched = input.isTouched;
        for (const KeyPress key : input.keys) handleKey(window_, key);
        if (!input.dropped.empty()) window_.openFiles(input.dropped);
        if (input.closeRequested) window_.quit();
        window_.runFrame(renderer_);
        platform_.render(window_.ui().colors().panel);
        statistics_.add(
            std::chrono::duration<double, std::milli>(Deadline::Clock::now() - began).count());
        platform_.setTitle(window_.title());
    }

    const WindowOptions& options_;
    MainWindow& window_;
    Platform& platform_;
    ShaderRenderer& renderer_;
    FrameStatistics statistics_;
    int settling_ = kFramesToSettle;
    int restlessFrames_ = 0;
    std::size_t shapes_ = 0;
    float scale_ = 0;
    Deadline nextTick_ = Deadline::in({});
    /// What the last look at the files took, which counts toward the next frame.
    Deadline::Clock::duration tickTime_{};
};

} // namespace

Result<FrameStatistics> runFrames(MainWindow& window, const WindowOptions& options) {
    const auto platform = Platform::open(options.size);
    if (!platform) return platform.error();
    const auto renderer = ShaderRenderer::create();
    if (!renderer) return renderer.error();
    return FrameLoop(options, window, **platform, **renderer).run();
}

} // namespace pathscope::app
