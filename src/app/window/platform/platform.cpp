#include "app/window/platform/platform.hpp"

#include "pathscope/gl/detail/gl_api.hpp"

#include <GLFW/glfw3.h>
#include <cmath>
#include <imgui_impl_glfw.h>
#include <imgui_impl_opengl3.h>

namespace pathscope::app {

namespace {

std::string glfwReason() {
    const char* description = nullptr;
    glfwGetError(&description);
    return description != nullptr ? concat(" (", description, ')') : "";
}

WindowSize sizeForScreen() {
    WindowSize size{1440, 900};
    GLFWmonitor* monitor = glfwGetPrimaryMonitor();
    if (monitor == nullptr) return size;
    WindowSize screen;
    glfwGetMonitorWorkarea(monitor, nullptr, nullptr, &screen.width, &screen.height);
    float scale = 1;
#ifndef __APPLE__
    glfwGetMonitorContentScale(monitor, &scale, nullptr);
#endif
    const auto fit = [scale](int wanted, int room) {
        const auto scaled = static_cast<int>(static_cast<float>(wanted) * scale);
        return room > 0 ? std::min(scaled, room) : scaled;
    };
    return {fit(size.width, screen.width), fit(size.height, screen.height)};
}

} // namespace

Result<std::unique_ptr<Platform>> Platform::open(std::optional<WindowSize> size) {
    if (glfwInit() == GLFW_FALSE)
        return Error{concat("there is no display to open a window on", glfwReason(),
                            "; commands such as `pathscope solve` need none")};
    auto platform = std::make_unique<Platform>();
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE);
    glfwWindowHint(GLFW_DEPTH_BITS, 0);
    glfwWindowHint(GLFW_STENCIL_BITS, 0);
    glfwWindowHint(GLFW_AUTO_ICONIFY, GLFW_FALSE);
    glfwWindowHintString(GLFW_X11_CLASS_NAME, "pathscope");
    const WindowSize chosen = size ? *size : sizeForScreen();
    platform->window_ =
        glfwCreateWindow(chosen.width, chosen.height, "pathscope", nullptr, nullptr);
    if (platform->window_ != nullptr) glfwMakeContextCurrent(platform->window_);
    if (platform->window_ == nullptr || gladLoadGL(glfwGetProcAddress) < GLAD_MAKE_VERSION(3, 3))
        return Error{
            concat("the window needs OpenGL 3.3, which this graphics driver does not offer",
                   glfwReason())};

    ImGui::CreateContext();
    ImGuiIO& io = ImGui::GetIO();
    io.IniFilename = nullptr;
    // ImGui reads this while it renders, when no style is pushed any more.
    ImGui::GetStyle().Colors[ImGuiCol_ModalWindowDimBg] = {0, 0, 0, 0.47F};
    // A blinking cursor would keep an idle window drawing.
    io.ConfigInputTextCursorBlink = false;
    ImGui_ImplGlfw_InitForOpenGL(platform->window_, false);
    ImGui_ImplOpenGL3_Init("#version 330 core");
    platform->hasImGui_ = true;
    platform->input_.attach(platform->window_);
    return platform;
}

Platform::~Platform() {
    if (hasImGui_) {
        ImGui_ImplOpenGL3_Shutdown();
        ImGui_ImplGlfw_Shutdown();
        ImGui::DestroyContext();
    }
    glfwTerminate();
}

bool Platform::waitForInput(double seconds) {
    if (seconds > 0 && input_.empty())
        glfwWaitEventsTimeout(seconds);
    else
        glfwPollEvents();
    return !input_.empty();
}

FrameInput Platform::beginFrame(bool showsPointer) {
    ImGui_ImplOpenGL3_NewFrame();
    ImGui_ImplGlfw_NewFrame();
    FrameInput input = input_.deliver(window_, showsPointer);
    // The time spent asleep is not time spent playing.
    ImGui::GetIO().DeltaTime = std::min(ImGui::GetIO().DeltaTime, 0.25F);
    ImGui::NewFrame();
    return input;
}

void Platform::render(Color background) {
    ImGui::Render();
    int width = 0;
    int height = 0;
    glfwGetFramebufferSize(window_, &width, &height);
    glViewport(0, 0, width, height);
    const ImVec4 clear = background.vector();
    glClearColor(clear.x, clear.y, clear.z, 1);
    glClear(GL_COLOR_BUFFER_BIT);
    ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
    glFinish();
}

Picture Platform::capture() const {
    Picture picture;
    glfwGetFramebufferSize(window_, &picture.width, &picture.height);
    const std::ptrdiff_t row = std::ptrdiff_t{3} * picture.width;
    picture.rgb.resize(static_cast<std::size_t>(row * picture.height));
    glPixelStorei(GL_PACK_ALIGNMENT, 1);
    glReadPixels(0, 0, picture.width, picture.height, GL_RGB, GL_UNSIGNED_BYTE, picture.rgb.data());
    // OpenGL gives the bottom row first.
    const auto first = picture.rgb.begin();
    for (int y = 0; y < picture.height / 2; ++y)
        std::swap_ranges(first + y * row, first + (y + 1) * row,
                         first + (picture.height - 1 - y) * row);
    return picture;
}

void Platform::present() { glfwSwapBuffers(window_); }

float Platform::interfaceScale(float wanted, bool isSlide) const {
    float scale = 1;
    int points = 0;
    int pixels = 0;
    glfwGetWindowContentScale(window_, &scale, nullptr);
    int height = 0;
    glfwGetWindowSize(window_, &points, &height);
    glfwGetFramebufferSize(window_, &pixels, nullptr);
    if (pixels > 0) scale *= static_cast<float>(points) / static_cast<float>(pixels);
    const float room =
        std::min(static_cast<float>(points) / 1200, static_cast<float>(height) / 675);
    const auto inSteps = [](float value) { return std::floor(8 * value) / 8; };
    if (isSlide) return std::clamp(inSteps(room * std::min(wanted, 1.25F)), 0.5F, 4.0F);
    const float usual = scale * std::clamp(inSteps(room / scale), 0.75F, 1.0F);
    return std::min(usual * wanted, std::max(0.75F, inSteps(1.5F * room)));
}

void Platform::setTitle(const std::string& title) {
    if (std::exchange(title_, title) != title) glfwSetWindowTitle(window_, title.c_str());
}

void Platform::setFullScreen(bool on) {
    if (on == windowed_.has_value()) return;
    if (!on) {
        const auto [x, y, width, height] = *std::exchange(windowed_, {});
        return glfwSetWindowMonitor(window_, nullptr, x, y, width, height, GLFW_DONT_CARE);
    }
    auto& [x, y, width, height] = windowed_.emplace();
    glfwGetWindowPos(window_, &x, &y);
    glfwGetWindowSize(window_, &width, &height);
    // Fill the screen that the window has been dragged to, which is often the projector.
    int count = 0;
    GLFWmonitor** monitors = glfwGetMonitors(&count);
    for (GLFWmonitor* monitor : std::span(monitors, static_cast<std::size_t>(count))) {
        const GLFWvidmode& mode = *glfwGetVideoMode(monitor);
        Cell corner;
        glfwGetMonitorPos(monitor, &corner.x, &corner.y);
        if (CellRect{corner, corner + Cell{mode.width, mode.height}}.contains(
                {x + width / 2, y + height / 2}))
            glfwSetWindowMonitor(window_, monitor, 0, 0, mode.width, mode.height, mode.refreshRate);
    }
}

void Platform::setVsync(bool on) { glfwSwapInterval(on ? 1 : 0); }

} // namespace pathscope::app
