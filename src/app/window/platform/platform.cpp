#include "app/window/platform/platform.hpp"

#include "app/window/platform/fonts.hpp"
#include "pathscope/gl/detail/gl_api.hpp"

#include <cmath>
#include <imgui_impl_opengl3.h>

namespace pathscope::app {

Result<std::unique_ptr<Platform>> Platform::open(std::optional<WindowSize> size) {
    auto platform = std::make_unique<Platform>();
    auto display = Display::open(size, platform->input_);
    if (!display) return display.error();
    platform->display_ = *std::move(display);
    return platform;
}

Platform::Platform() {
    ImGui::CreateContext();
    ImGuiIO& io = ImGui::GetIO();
    io.IniFilename = nullptr;
    // ImGui reads this while it renders, when no style is pushed any more.
    ImGui::GetStyle().Colors[ImGuiCol_ModalWindowDimBg] = {0, 0, 0, 0.47F};
    // A blinking cursor would keep an idle window drawing.
    io.ConfigInputTextCursorBlink = false;
}

Platform::~Platform() {
    display_.reset();
    ImGui::DestroyContext();
}

bool Platform::waitForInput(double seconds) {
    display_->waitForEvents(input_.empty() ? seconds : 0);
    return !input_.empty();
}

FrameInput Platform::beginFrame(bool showsPointer) {
    ImGui_ImplOpenGL3_NewFrame();
    display_->beginFrame();
    FrameInput input = input_.deliver(*display_, showsPointer);
    // The time spent asleep is not time spent playing.
    ImGui::GetIO().DeltaTime = std::min(ImGui::GetIO().DeltaTime, 0.25F);
    ImGui::NewFrame();
    return input;
}

void Platform::render(Color background) {
    ImGui::Render();
    const auto [width, height] = display_->pixels();
    glViewport(0, 0, width, height);
    const ImVec4 clear = background.vector();
    glClearColor(clear.x, clear.y, clear.z, 1);
    glClear(GL_COLOR_BUFFER_BIT);
    ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
    glFinish();
}

Picture Platform::capture() const {
    const auto [width, height] = display_->pixels();
    // WebGL gives no other format.
    std::vector<std::array<std::uint8_t, 4>> rgba(cellCount(width, height));
    glReadPixels(0, 0, width, height, GL_RGBA, GL_UNSIGNED_BYTE, rgba.data());
    Picture picture{width, height, std::vector<std::uint8_t>(3 * rgba.size())};
    auto next = picture.rgb.begin();
    // OpenGL gives the bottom row first.
    for (int y = height - 1; y >= 0; --y)
        for (const auto& pixel : std::span(rgba).subspan(cellCount(width, y), cellCount(width, 1)))
            next = std::copy_n(pixel.begin(), 3, next);
    return picture;
}

float Platform::interfaceScale(float wanted, bool isSlide) const {
    float scale = display_->contentScale();
    const auto [points, height] = display_->size();
    const int pixels = display_->pixels().width;
    if (pixels > 0) scale *= static_cast<float>(points) / static_cast<float>(pixels);
    return scaleForScreen({toFloat(points), toFloat(height)}, scale, wanted, isSlide);
}

void Platform::setTitle(const std::string& title) {
    if (std::exchange(title_, title) != title) display_->setTitle(title);
}

void Platform::setFullScreen(bool on) {
    if (std::exchange(isFullScreen_, on) != on) display_->setFullScreen(on);
}

} // namespace pathscope::app
