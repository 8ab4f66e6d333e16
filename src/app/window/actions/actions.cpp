#include "app/window/actions/actions.hpp"

#include <GLFW/glfw3.h>

namespace pathscope::app {

namespace {

void changeSpeed(MainWindow& window, int by) {
    Playback& playback = window.bench().playback();
    const auto index = std::clamp<std::ptrdiff_t>(
        static_cast<std::ptrdiff_t>(speedIndex(playback.speed())) + by, 0, std::ssize(kSpeeds) - 1);
    playback.setSpeed(kSpeeds[static_cast<std::size_t>(index)]);
}

void playOrPause(MainWindow& window) {
    Playback& playback = window.bench().playback();
    if (playback.isPlaying() || playback.isSeeking())
        playback.pause();
    else
        window.bench().play();
}

bool presentsCaptions(const Ui& ui) {
    return ui.view.isPresenting && ui.captionPage() &&
           !(ui.view.showsPseudocode && ui.view.stepsByNeighbor);
}

/// The key that a press stands for. While captions are presented, the arrows are the page keys,
/// since many clickers send them.
int meaningOf(const Ui& ui, int key, int modifiers) {
    if (modifiers != 0 || !presentsCaptions(ui)) return key;
    if (key == GLFW_KEY_RIGHT || key == GLFW_KEY_DOWN) return GLFW_KEY_PAGE_DOWN;
    return key == GLFW_KEY_LEFT || key == GLFW_KEY_UP ? GLFW_KEY_PAGE_UP : key;
}

bool hasCells(const MainWindow& window) { return window.bench().scene().world().hasGrid(); }

bool isOnDesktop(const MainWindow& window) { return !window.system.isBrowser; }

/// These open windows, quit, reload, zoom or inspect there. app/web/keyboard.js lets them pass.
bool belongsToBrowser(KeyPress press) {
    constexpr std::array kWithCtrl = {GLFW_KEY_N,      GLFW_KEY_Q,          GLFW_KEY_C,
                                      GLFW_KEY_0,      GLFW_KEY_EQUAL,      GLFW_KEY_MINUS,
                                      GLFW_KEY_KP_ADD, GLFW_KEY_KP_SUBTRACT};
    return (press.key >= GLFW_KEY_F5 && press.key <= GLFW_KEY_F12) ||
           ((press.modifiers & kCtrl) != 0 && std::ranges::count(kWithCtrl, press.key) > 0);
}

Action toolAction(Tool tool, const char* label, const char* help, const char* key) {
    return {Menu::Edit,
            label,
            help,
            key,
            {{key[0]}},
            [tool](MainWindow& w) { w.ui().view.tool = tool; },
            [tool](const MainWindow& w) { return w.ui().view.tool == tool; },
            {},
            paintsCells(tool) ? hasCells : nullptr};
}

std::vector<Action> fileActions() {
    return {
        {Menu::File,
         "New...",
         "An empty map of squares or hexes.",
         "Ctrl+N",
         {{GLFW_KEY_N, kCtrl}},
         &MainWindow::askForNewMap},
        {Menu::File,
         "Open...",
         "Open a map. You can also drop one on the window.",
         "Ctrl+O",
         {{GLFW_KEY_O, kCtrl}},
         &MainWindow::askToOpen},
        {Menu::File,
         "Paste a map",
         "Open the text on the clipboard: rows, a table, or an array from source code.",
         "Ctrl+V",
         {{GLFW_KEY_V, kCtrl}},
         &MainWindow::paste},
        {Menu::File,
         "Save",
         "Save the map, the options and the view as a scene.",
         "Ctrl+S",
         {{GLFW_KEY_S, kCtrl}},
         &MainWindow::save},
        {Menu::File,
         "Save as...",
         "Save the scene under another name.",
         "Ctrl+Shift+S",
         {{GLFW_KEY_S, kCtrl | GLFW_MOD_SHIFT}},
         &MainWindow::saveAs},
        {Menu::File,
         "Export...",
         "Write the map alone, as .txt, .csv, .map or .png.",
         "Ctrl+E",
         {{GLFW_KEY_E, kCtrl}},
         &MainWindow::askToExport},
        {Menu::File,
         "Save a screenshot",
         "As pathscope-N.png, in the current folder or as a download.",
         "F12",
         {{GLFW_KEY_F12}},
         [](MainWindow& w) { w.captures.screenshot = true; }},
        {Menu::File,
         "Record a GIF...",
         "The search from its start to its path, in a few seconds.",
         "Shift+F12",
         {{GLFW_KEY_F12, GLFW_MOD_SHIFT}},
         &MainWindow::askForGif},
        {Menu::File,
         "Copy link",
         "An address that opens this scene and step in a browser.",
         "Ctrl+Shift+L",
         {{GLFW_KEY_L, kCtrl | GLFW_MOD_SHIFT}},
         &MainWindow::copyLink},
        {Menu::File,
         "Save as web page...",
         "One HTML file that opens on this scene or trace, with no server.",
         nullptr,
         {},
         &MainWindow::askToSavePage},
        {Menu::File,
         "Copy command line",
         "A command that opens this view again.",
         "Ctrl+Shift+C",
         {{GLFW_KEY_C, kCtrl | GLFW_MOD_SHIFT}},
         &MainWindow::copyCommandLine,
         {},
         {},
         isOnDesktop},
        {Menu::File,
         "Quit",
         "Close pathscope.",
         "Ctrl+Q",
         {{GLFW_KEY_Q, kCtrl}},
         &MainWindow::quit,
         {},
         {},
         isOnDesktop},
    };
}

std::vector<Action> editActions() {
    return {
        {Menu::Edit,
         "Undo",
         "Take back the last change, or go back to what was open before.",
         "Ctrl+Z",
         {{GLFW_KEY_Z, kCtrl}},
         &MainWindow::undo,
         {},
         [](const MainWindow& w) { return w.canUndo(); }},
        {Menu::Edit,
         "Redo",
         "Make it again.",
         "Ctrl+Y",
         {{GLFW_KEY_Y, kCtrl}, {GLFW_KEY_Z, kCtrl | GLFW_MOD_SHIFT}},
         &MainWindow::redo,
         {},
         [](const MainWindow& w) { return w.canRedo(); }},
        {Menu::Edit,
         "Resize...",
         "Change the map's width and height.",
         nullptr,
         {},
         [](MainWindow& w) { w.askForMap(false); },
         {},
         {},
         hasCells},
        {Menu::Edit,
         "Generate...",
         "Replace the map with noise, a maze, rooms, caves or terrain.",
         "Ctrl+G",
         {{GLFW_KEY_G, kCtrl}},
         [](MainWindow& w) { w.askForMap(true); },
         {},
         {},
         hasCells},
        toolAction(Tool::Inspect, "Inspect tool", "Pan, and look at cells.", "I"),
        toolAction(Tool::Wall, "Wall tool", "Paint walls.", "W"),
        toolAction(Tool::Erase, "Erase tool", "Paint free ground.", "E"),
        toolAction(Tool::Ground, "Terrain tool", "Paint ground with a cost.", "T"),
        toolAction(Tool::Edges, "Edge tools", "Draw thin walls, one-way steps and links.", "D"),
    };
}

std::vector<Action> searchActions() {
    return {
        {Menu::Search,
         "Play or pause",
         "Run the search at the chosen speed.",
         "Space",
         {{GLFW_KEY_SPACE}},
         playOrPause},
        {Menu::Search,
         "Step forward",
         "Take one cell off the open list.",
         "Right",
         {{GLFW_KEY_RIGHT}, {GLFW_KEY_PAGE_DOWN, GLFW_MOD_SHIFT}},
         [](MainWindow& w) { w.ui().stepForward(); }},
        {Menu::Search,
         "Step back",
         "Go back one step.",
         "Left",
         {{GLFW_KEY_LEFT}, {GLFW_KEY_PAGE_UP, GLFW_MOD_SHIFT}},
         [](MainWindow& w) { w.ui().stepBack(); }},
        {Menu::None,
         "Next caption or step",
         "",
         "Page Down",
         {{GLFW_KEY_PAGE_DOWN}},
         [](MainWindow& w) { w.ui().nextCaption(); }},
        {Menu::None,
         "The one before",
         "",
         "Page Up",
         {{GLFW_KEY_PAGE_UP}},
         [](MainWindow& w) { w.ui().previousCaption(); }},
        {Menu::Search,
         "Run to the end",
         "Finish the search.",
         "End",
         {{GLFW_KEY_END}},
         [](MainWindow& w) { w.bench().playback().finish(); }},
        {Menu::Search,
         "Start again",
         "Restart the search.",
         "R, Home",
         {{GLFW_KEY_R}, {GLFW_KEY_HOME}},
         [](MainWindow& w) { w.bench().restart(); }},
        {Menu::Search,
         "Faster",
         "The next speed up.",
         "+, Up",
         {{GLFW_KEY_EQUAL}, {GLFW_KEY_EQUAL, GLFW_MOD_SHIFT}, {GLFW_KEY_KP_ADD}, {GLFW_KEY_UP}},
         [](MainWindow& w) { changeSpeed(w, 1); }},
        {Menu::Search,
         "Slower",
         "The next speed down.",
         "-, Down",
         {{GLFW_KEY_MINUS}, {GLFW_KEY_KP_SUBTRACT}, {GLFW_KEY_DOWN}},
         [](MainWindow& w) { changeSpeed(w, -1); }},
    };
}

} // namespace

bool Action::appliesTo(const MainWindow& window) const {
    const int key = keys.empty() ? 0 : keys.front().key;
    const bool turnsPage = key == GLFW_KEY_PAGE_DOWN || key == GLFW_KEY_PAGE_UP;
    const bool isForAnyView = key == GLFW_KEY_ESCAPE || key == GLFW_KEY_Z || key == GLFW_KEY_Y ||
                              (turnsPage && window.ui().showsTour());
    if (window.ui().showsSession() && !isForAnyView &&
        (menu == Menu::Edit || menu == Menu::Search || menu == Menu::None))
        return false;
    if (menu == Menu::Replay)
        return window.ui().showsSession() && window.bench().searches().listing() != nullptr;
    return applies == nullptr || applies(window);
}

std::string Action::keyNamesIn(const MainWindow& window) const {
    std::string names = keyNames != nullptr ? keyNames : "";
    if (isOnDesktop(window) || std::ranges::none_of(keys, belongsToBrowser)) return names;
    // The first name is that of the first key.
    return belongsToBrowser(keys.front()) ? "" : names.substr(0, names.find(','));
}

std::span<const Action> allActions() {
    static const std::vector<Action> kActions = [] {
        std::vector<Action> all;
        for (const auto& group :
             {fileActions(), editActions(), searchActions(), replayActions(), viewActions()})
            all.insert(all.end(), group.begin(), group.end());
        return all;
    }();
    return kActions;
}

void handleKey(MainWindow& window, KeyPress press) {
    window.view().applyCommands();
    window.pressInDialog(press.key);
    if (!window.bench().searches().isLive()) window.ui().view.session.isUntouched = false;
    if (ImGui::GetIO().WantTextInput || ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup)) return;
    if (window.startCard().press(press)) return;
    // Command on a Mac does what Ctrl does elsewhere.
    const int modifiers = (press.modifiers & (kCtrl | GLFW_MOD_SHIFT | GLFW_MOD_ALT)) |
                          ((press.modifiers & GLFW_MOD_SUPER) != 0 ? kCtrl : 0);
    press.key = meaningOf(window.ui(), press.key, modifiers);
    for (const Action& action : allActions())
        for (const KeyPress key : action.keys)
            if (key.key == press.key && key.modifiers == modifiers && action.appliesTo(window) &&
                (!action.isEnabled || action.isEnabled(window)))
                action.run(window);
}

} // namespace pathscope::app
