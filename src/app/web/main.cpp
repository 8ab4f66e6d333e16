// The program that a web page runs. The other files of this folder are the page around it.

#include "app/window/platform/web/page.hpp"
#include "app/window/window.hpp"
#include "app/window/window_report.hpp"

extern "C" {
/// Stores the work for a reload. Returns whether the browser had room.
bool page_keep_work(const char* packed, bool isUnsaved);
void page_keep_preferences(bool isLight, float scale, const char* panels);
void page_fail(const char* message);
}

namespace pathscope::app {

namespace {

/// The page's storage holds about this many characters.
constexpr std::size_t kMostLettersKept = 2'400'000;
/// Half of what a 32-bit module may have, since a tab also holds the files.
constexpr MemoryBudget kBrowserMemory{std::uint64_t{1} << 30U};

struct OpenWindow {
    MainWindow& window;
    Revision kept = window.bench().revision();
    Deadline nextKeeping = Deadline::in({});
    Probe probe = {};
    /// The last text that was handed to the page.
    std::string answer = {};
};

std::optional<OpenWindow> openWindow;

/// Returns false if unsaved edits could not be kept.
bool keepWork(OpenWindow& open) {
    MainWindow& window = open.window;
    const auto began = Deadline::Clock::now();
    open.kept = window.bench().revision();
    const bool isUnsaved = window.project().hasUnsavedEdits();
    const auto packed = window.project().packView(kMostLettersKept, true);
    const bool isKept = page_keep_work(packed ? packed->text.c_str() : "", isUnsaved);
    // However large the map, this takes at most a twentieth of the time.
    open.nextKeeping = Deadline::in(
        20 * std::chrono::duration_cast<std::chrono::milliseconds>(Deadline::Clock::now() - began));
    if (isKept || !isUnsaved) return true;
    window.ui().view.showError(
        "This browser has no room to keep your edits across a reload. Save them with File > Save.");
    return false;
}

} // namespace

// The page calls these.
extern "C" {

/// `address` is the page's own, without its fragment.
void pathscope_start(const char* address, bool isLight, float scale, const char* panels) {
    WindowOptions options;
    options.memory = kBrowserMemory;
    options.isLight = isLight;
    options.scale = std::clamp(scale, Preferences::kLeastScale, Preferences::kMostScale);
    options.onOpen = [page = WebPage{address, "/pathscope.html"},
                      kept = panelsFromText(panels)](MainWindow& window) {
        window.ui().view.panels = kept;
        window.page = page;
        openWindow.emplace(OpenWindow{window});
    };
    runInPage([options] {
        const auto ended = runWindow(options);
        openWindow.reset();
        if (!ended) page_fail(ended.error().message.c_str());
    });
}

/// Without `atOnce`, only a changed scene is kept, and not too often. Returns false if unsaved
/// edits could not be kept.
bool pathscope_keep(bool atOnce) {
    if (!openWindow) return true;
    MainWindow& window = openWindow->window;
    page_keep_preferences(window.preferences().isLight, window.preferences().scale,
                          panelsToText(window.ui().view.panels).c_str());
    // What is on show during a reading is about to be replaced.
    if (window.isLoading() && !window.project().hasUnsavedEdits()) return true;
    const bool isDue =
        openWindow->kept != window.bench().revision() && openWindow->nextKeeping.hasPassed();
    return !(atOnce || isDue) || keepWork(*openWindow);
}

/// The path of the file that is on show. It is empty if there is none or the scene has been changed
/// since, and null while something is being read.
const char* pathscope_source() {
    if (!openWindow || openWindow->window.isLoading()) return nullptr;
    const Workbench& bench = openWindow->window.bench();
    if (bench.revision().scene != bench.history().openedAt()) return "";
    openWindow->answer = openWindow->window.project().source().path.string();
    return openWindow->answer.c_str();
}

void pathscope_show_error(const char* message) {
    if (openWindow) openWindow->window.ui().view.showError(message);
}

/// What `--json --describe` prints. The controls are listed from the next frame on.
const char* pathscope_describe() {
    if (!openWindow) return "null";
    openWindow->window.ui().probe = &openWindow->probe;
    WindowOptions options;
    options.json = true;
    openWindow->answer = windowReport(openWindow->window, {}, options);
    return openWindow->answer.c_str();
}
}

} // namespace pathscope::app
