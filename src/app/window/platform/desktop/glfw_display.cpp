#include "app/window/platform/display.hpp"
#include "pathscope/gl/detail/gl_api.hpp"

#include <GLFW/glfw3.h>
#include <imgui.h>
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

/// GLFW names keys by their place on a US keyboard; a shortcut means the letter on the key.
int keyAsLabeled(int key) {
    const char* name = key >= GLFW_KEY_APOSTROPHE && key <= GLFW_KEY_GRAVE_ACCENT
                           ? glfwGetKeyName(key, 0)
                           : nullptr;
    return name != nullptr && name[0] >= 'a' && name[0] <= 'z' ? GLFW_KEY_A + (name[0] - 'a') : key;
}

InputQueue& queueOf(GLFWwindow* window) {
    return *static_cast<InputQueue*>(glfwGetWindowUserPointer(window));
}

void pushPointer(GLFWwindow* window) {
    InputEvent event{InputEvent::Kind::Move};
    glfwGetCursorPos(window, &event.x, &event.y);
    queueOf(window).push(event);
}

void sendEventsTo(InputQueue& input, GLFWwindow* window) {
    using Kind = InputEvent::Kind;
    glfwSetWindowUserPointer(window, &input);
    glfwSetCursorPosCallback(window, [](GLFWwindow* w, double x, double y) {
        queueOf(w).push({.kind = Kind::Move, .x = x, .y = y});
    });
    glfwSetCursorEnterCallback(window, [](GLFWwindow* w, int entered) {
        if (entered == GLFW_TRUE)
            pushPointer(w);
        else
            queueOf(w).push({Kind::Leave});
    });
    glfwSetMouseButtonCallback(window, [](GLFWwindow* w, int button, int action, int modifiers) {
        if (!queueOf(w).knowsPointer()) pushPointer(w);
        queueOf(w).push({Kind::Button, button, action, modifiers});
    });
    glfwSetScrollCallback(window, [](GLFWwindow* w, double x, double y) {
        queueOf(w).push({.kind = Kind::Scroll, .x = x, .y = y});
    });
    glfwSetKeyCallback(
        window, [](GLFWwindow* w, int key, int /*scancode*/, int action, int modifiers) {
            queueOf(w).push({Kind::Key, key, action, modifiers, 0, 0, keyAsLabeled(key)});
        });
    glfwSetCharCallback(window, [](GLFWwindow* w, unsigned character) {
        queueOf(w).push({Kind::Character, static_cast<int>(character)});
    });
    glfwSetDropCallback(window, [](GLFWwindow* w, int count, const char** paths) {
        queueOf(w).drop({paths, paths + count});
    });
    glfwSetWindowCloseCallback(window, [](GLFWwindow* w) { queueOf(w).push({Kind::Close}); });
    glfwSetWindowRefreshCallback(window, [](GLFWwindow* w) { queueOf(w).push({Kind::Redraw}); });
    glfwSetFramebufferSizeCallback(window, [](GLFWwindow* w, int /*width*/, int /*height*/) {
        queueOf(w).push({Kind::Redraw});
    });
    glfwSetWindowContentScaleCallback(
        window, [](GLFWwindow* w, float /*x*/, float /*y*/) { queueOf(w).push({Kind::Redraw}); });
}

class GlfwDisplay final : public Display {
public:
    GlfwDisplay(GLFWwindow* window, InputQueue& input) : window_(window) {
        ImGui_ImplGlfw_InitForOpenGL(window, false);
        ImGui_ImplOpenGL3_Init("#version 330 core");
        sendEventsTo(input, window);
    }
    ~GlfwDisplay() override {
        ImGui_ImplOpenGL3_Shutdown();
        ImGui_ImplGlfw_Shutdown();
        glfwTerminate();
    }

    void waitForEvents(double seconds) override {
        if (seconds > 0)
            glfwWaitEventsTimeout(seconds);
        else
            glfwPollEvents();
    }
    void beginFrame() override { ImGui_ImplGlfw_NewFrame(); }
    void passToImGui(const InputEvent& event) override {
        if (event.kind == InputEvent::Kind::Scroll)
            ImGui_ImplGlfw_ScrollCallback(window_, event.x, event.y);
        else if (event.kind == InputEvent::Kind::Key)
            ImGui_ImplGlfw_KeyCallback(window_, event.code, 0, event.action, event.modifiers);
        else
            ImGui_ImplGlfw_CharCallback(window_, static_cast<unsigned>(event.code));
    }
    void present() override { glfwSwapBuffers(window_); }

    WindowSize size() const override { return measured(glfwGetWindowSize); }
    WindowSize pixels() const override { return measured(glfwGetFramebufferSize); }
    float contentScale() const override {
        float scale = 1;
        glfwGetWindowContentScale(window_, &scale, nullptr);
        return scale;
    }

    void setTitle(const std::string& title) override { glfwSetWindowTitle(window_, title.c_str()); }
    void setFullScreen(bool on) override;
    void setVsync(bool on) override { glfwSwapInterval(on ? 1 : 0); }

private:
    WindowSize measured(void (*measure)(GLFWwindow*, int*, int*)) const {
        WindowSize size;
        measure(window_, &size.width, &size.height);
        return size;
    }

    GLFWwindow* window_;
    /// The position and size to go back to from the full screen.
    std::array<int, 4> windowed_{};
};

void GlfwDisplay::setFullScreen(bool on) {
    auto& [x, y, width, height] = windowed_;
    if (!on) return glfwSetWindowMonitor(window_, nullptr, x, y, width, height, GLFW_DONT_CARE);
    glfwGetError(nullptr);
    glfwGetWindowPos(window_, &x, &y);
    glfwGetWindowSize(window_, &width, &height);
    // Fill the screen that the window has been dragged to, which is often the projector. Wayland
    // does not say where a window is, so there it is the primary screen.
    const bool knowsPosition = glfwGetError(nullptr) == GLFW_NO_ERROR;
    GLFWmonitor* chosen = glfwGetPrimaryMonitor();
    int count = 0;
    GLFWmonitor** monitors = glfwGetMonitors(&count);
    for (GLFWmonitor* monitor : std::span(monitors, static_cast<std::size_t>(count))) {
        const GLFWvidmode* mode = glfwGetVideoMode(monitor);
        Cell corner;
        glfwGetMonitorPos(monitor, &corner.x, &corner.y);
        if (knowsPosition && mode != nullptr &&
            CellRect{corner, corner + Cell{mode->width, mode->height}}.contains(
                {x + width / 2, y + height / 2}))
            chosen = monitor;
    }
    if (const GLFWvidmode* mode = chosen != nullptr ? glfwGetVideoMode(chosen) : nullptr)
        glfwSetWindowMonitor(window_, chosen, 0, 0, mode->width, mode->height, mode->refreshRate);
}

/// The name by which a desktop finds pathscope.desktop, and with it the icon.
void hintApplicationId() {
    glfwWindowHintString(GLFW_X11_CLASS_NAME, "pathscope");
    glfwWindowHintString(GLFW_X11_INSTANCE_NAME, "pathscope");
    // GLFW_WAYLAND_APP_ID is new in GLFW 3.4, and the library may be newer than its header.
    constexpr int kWaylandAppId = 0x00026001;
    std::pair<int, int> version;
    glfwGetVersion(&version.first, &version.second, nullptr);
    if (version >= std::pair(3, 4)) glfwWindowHintString(kWaylandAppId, "pathscope");
}

} // namespace

Result<std::unique_ptr<Display>> Display::open(std::optional<WindowSize> size, InputQueue& input) {
    if (glfwInit() == GLFW_FALSE)
        return Error{concat("there is no display to open a window on", glfwReason(),
                            "; commands such as `pathscope solve` need none")};
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE);
    glfwWindowHint(GLFW_DEPTH_BITS, 0);
    glfwWindowHint(GLFW_STENCIL_BITS, 0);
    glfwWindowHint(GLFW_AUTO_ICONIFY, GLFW_FALSE);
    hintApplicationId();
    const WindowSize chosen = size ? *size : sizeForScreen();
    GLFWwindow* window =
        glfwCreateWindow(chosen.width, chosen.height, "pathscope", nullptr, nullptr);
    if (window != nullptr) glfwMakeContextCurrent(window);
    if (window != nullptr && gladLoadGL(glfwGetProcAddress) >= GLAD_MAKE_VERSION(3, 3))
        return std::unique_ptr<Display>(std::make_unique<GlfwDisplay>(window, input));
    const std::string reason = glfwReason();
    glfwTerminate();
    return Error{"the window needs OpenGL 3.3, which this graphics driver does not offer" + reason};
}

} // namespace pathscope::app
