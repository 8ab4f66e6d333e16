#include "app/window/platform/display.hpp"
#include "app/window/platform/imgui_backend_compat.hpp"
#include "app/window/platform/web/page.hpp"
#include "pathscope/base/detail/web/coroutine.hpp"
#include "pathscope/workbench/detail/jobs/deadline.hpp"

#include <GLFW/glfw3.h>

namespace pathscope::app {

namespace {

// A page has one program and one canvas.
std::optional<Coroutine> pageProgram;
InputQueue* pageInput = nullptr;

constexpr std::array<std::pair<int, ImGuiKey>, 18> kImGuiKeys = {
    {{GLFW_KEY_TAB, ImGuiKey_Tab},
     {GLFW_KEY_LEFT, ImGuiKey_LeftArrow},
     {GLFW_KEY_RIGHT, ImGuiKey_RightArrow},
     {GLFW_KEY_UP, ImGuiKey_UpArrow},
     {GLFW_KEY_DOWN, ImGuiKey_DownArrow},
     {GLFW_KEY_HOME, ImGuiKey_Home},
     {GLFW_KEY_END, ImGuiKey_End},
     {GLFW_KEY_DELETE, ImGuiKey_Delete},
     {GLFW_KEY_BACKSPACE, ImGuiKey_Backspace},
     {GLFW_KEY_SPACE, ImGuiKey_Space},
     {GLFW_KEY_ENTER, ImGuiKey_Enter},
     {GLFW_KEY_ESCAPE, ImGuiKey_Escape},
     {GLFW_KEY_A, ImGuiKey_A},
     {GLFW_KEY_C, ImGuiKey_C},
     {GLFW_KEY_V, ImGuiKey_V},
     {GLFW_KEY_X, ImGuiKey_X},
     {GLFW_KEY_Y, ImGuiKey_Y},
     {GLFW_KEY_Z, ImGuiKey_Z}}};

/// ImGui's unit is the device pixel, so that text is drawn at the screen's own resolution.
class PageDisplay final : public Display {
public:
    explicit PageDisplay(InputQueue& input) {
        pageInput = &input;
        ImGui_ImplOpenGL3_Init("#version 300 es");
        setClipboardFunctions([] { return lastClipboardText().c_str(); }, page_write_clipboard);
    }
    ~PageDisplay() override { pageInput = nullptr; }

    void waitForEvents(double seconds) override {
        const Deadline end = Deadline::in(std::chrono::milliseconds(std::lround(1000 * seconds)));
        while (pageInput->empty() && !end.hasPassed()) waitForAnimationFrame();
    }
    void beginFrame() override {
        ImGuiIO& io = ImGui::GetIO();
        io.DisplaySize = {static_cast<float>(page_width()), static_cast<float>(page_height())};
        const auto now = Deadline::Clock::now();
        io.DeltaTime = std::max(
            1e-4F, std::chrono::duration<float>(now - std::exchange(lastFrame_, now)).count());
    }
    void passToImGui(const InputEvent& event) override {
        ImGuiIO& io = ImGui::GetIO();
        if (event.kind == InputEvent::Kind::Character)
            return io.AddInputCharacter(static_cast<unsigned>(event.code));
        if (event.kind == InputEvent::Kind::Scroll) return addMouseWheel(event.x, event.y);
        setModifierState((event.modifiers & GLFW_MOD_CONTROL) != 0,
                         (event.modifiers & GLFW_MOD_SHIFT) != 0,
                         (event.modifiers & GLFW_MOD_ALT) != 0);
        for (const auto& [code, key] : kImGuiKeys)
            if (code == event.code) setKeyState(key, event.action != GLFW_RELEASE);
    }
    void present() override {
        page_show_input_state(ImGui::GetMouseCursor(), ImGui::GetIO().WantTextInput);
        waitForAnimationFrame();
    }

    WindowSize size() const override { return pixels(); }
    WindowSize pixels() const override { return {page_width(), page_height()}; }
    float contentScale() const override { return static_cast<float>(page_pixel_ratio()); }

    void setTitle(const std::string& title) override { page_set_title(title.c_str()); }
    void setFullScreen(bool on) override { page_set_full_screen(on); }
    /// Animation frames always follow the screen.
    void setVsync(bool /*on*/) override {}

private:
    Deadline::Clock::time_point lastFrame_ = Deadline::Clock::now();
};

} // namespace

Result<std::unique_ptr<Display>> Display::open(std::optional<WindowSize> /*size*/,
                                               InputQueue& input) {
    return std::unique_ptr<Display>(std::make_unique<PageDisplay>(input));
}

void runInPage(std::function<void()> program) { pageProgram.emplace(std::move(program)); }

void waitForAnimationFrame() { pageProgram->pause(); }

// The page calls these.
extern "C" {

/// Returns whether some input is left for later frames.
bool pathscope_frame() {
    pageProgram->resume();
    return pageInput != nullptr && !pageInput->empty();
}

void pathscope_input(int kind, int code, int action, int modifiers, double x, double y) {
    if (pageInput != nullptr)
        pageInput->push({static_cast<InputEvent::Kind>(kind), code, action, modifiers, x, y});
}

/// `names` are files in the folder, with a slash between each two.
void pathscope_drop(const char* folder, const char* names) {
    std::vector<FilePath> files;
    for (const std::string_view name : split(names, "/")) files.push_back(FilePath(folder) / name);
    if (pageInput != nullptr) pageInput->drop(files);
}
}

} // namespace pathscope::app
