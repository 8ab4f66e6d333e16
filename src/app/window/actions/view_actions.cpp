#include "app/window/actions/actions.hpp"
#include "pathscope/workbench/detail/lessons/built_in_scenes.hpp"
#include "pathscope/workbench/detail/lessons/lessons.hpp"

#include "pathscope/overlay/detail/panels/option_controls.hpp"
#include <GLFW/glfw3.h>

namespace pathscope::app {

namespace {

bool showsOneSearch(const MainWindow& window) { return !window.ui().showsSession(); }

/// The camera of the map that is on show.
Camera& shownCamera(MainWindow& window) {
    ViewState& view = window.ui().view;
    return window.ui().showsSession() ? view.session.camera : view.camera;
}

Action switchAction(bool ViewState::* member, const char* label, const char* help,
                    const char* key) {
    return {Menu::View,
            label,
            help,
            key,
            {{key[0]}},
            [member](MainWindow& w) { w.ui().view.*member = !(w.ui().view.*member); },
            [member](const MainWindow& w) { return w.ui().view.*member; },
            {},
            showsOneSearch};
}

Action panelAction(SidePanel SidePanels::* panel, Sheet sheet, const char* label, const char* key,
                   int code) {
    const auto isShown = [panel, sheet](const MainWindow& w) {
        const ViewState& view = w.ui().view;
        return w.ui().isCompact() ? view.sheet == sheet : !(view.panels.*panel).isHidden;
    };
    return {Menu::View,
            label,
            "Drag its edge to resize it.",
            key,
            {{code}},
            [panel, sheet, isShown](MainWindow& w) {
                if (w.ui().isCompact())
                    w.ui().view.sheet = isShown(w) ? Sheet::None : sheet;
                else
                    (w.ui().view.panels.*panel).isHidden = isShown(w);
            },
            isShown,
            {},
            showsOneSearch};
}

/// Adds an action for each arrow key with these modifiers. The list of keys shows only the first.
void addArrowActions(std::vector<Action>& actions, const char* label, const char* keyNames,
                     int modifiers, void (*move)(MainWindow&, Cell)) {
    for (const auto& [key, toward] : {std::pair(GLFW_KEY_LEFT, Cell{-1, 0}),
                                      {GLFW_KEY_RIGHT, {1, 0}},
                                      {GLFW_KEY_UP, {0, -1}},
                                      {GLFW_KEY_DOWN, {0, 1}}})
        actions.push_back({Menu::None,
                           label,
                           "",
                           std::exchange(keyNames, nullptr),
                           {{key, modifiers}},
                           [move, offset = toward](MainWindow& w) { move(w, offset); }});
}

void chooseNextColoring(MainWindow& window) {
    Coloring& coloring = window.ui().view.coloring;
    do {
        coloring =
            static_cast<Coloring>((static_cast<std::size_t>(coloring) + 1) % kColorings.size());
    } while (!window.ui().offers(coloring));
}

Cell cellToward(const MainWindow& window, Cell cell, Cell direction) {
    return window.ui().mapView(window.ui().focus())->cellToward(cell, direction);
}

void changeWeight(MainWindow& window, double by) {
    const double weight = window.ui().run().options().weight + by;
    setIfItApplies(window.ui(), "weight", formatNumber(std::clamp(weight, 0.0, kMaxWeight)));
}

void changeScale(MainWindow& window, float by) {
    Preferences preferences = window.preferences();
    preferences.scale = by == 0 ? 1
                                : std::clamp(preferences.scale + by, Preferences::kLeastScale,
                                             Preferences::kMostScale);
    window.choosePreferences(preferences);
}

void dismiss(MainWindow& window) {
    ViewState& view = window.ui().view;
    const bool hadMessage = !std::exchange(view.message, {}).empty();
    if (hadMessage && view.messageIsError) return;
    if (!std::exchange(view.isPresenting, false) && !hadMessage) window.hideStartCard();
}

} // namespace

std::vector<Action> viewActions() {

    std::vector<Action> actions = {
        {Menu::View,
         "Present",
         "Fill the screen with the map and a caption.",
         "P, F5",
         {{GLFW_KEY_P}, {GLFW_KEY_F5}},
         [](MainWindow& w) { w.ui().view.isPresenting = !w.ui().view.isPresenting; }},
        {Menu::View,
         "Fit the map",
         "Show the whole map or, in the replay, the part where the session happens.",
         "F",
         {{GLFW_KEY_F}},
         [](MainWindow& w) { shownCamera(w).fitted = true; }},
        {Menu::View,
         "Zoom in",
         "The mouse wheel zooms at the pointer.",
         "Z",
         {{GLFW_KEY_Z}},
         [](MainWindow& w) { shownCamera(w).zoom(1.5, {}); }},
        {Menu::View,
         "Zoom out",
         "The mouse wheel zooms at the pointer.",
         "X",
         {{GLFW_KEY_X}},
         [](MainWindow& w) { shownCamera(w).zoom(1 / 1.5, {}); }},
        {Menu::View,
         "Next coloring",
         "Change what the cells' colors show.",
         "C",
         {{GLFW_KEY_C}},
         chooseNextColoring,
         {},
         {},
         showsOneSearch},
        switchAction(&ViewState::showLabels, "Labels", "F, G and H in each cell.", "L"),
        switchAction(&ViewState::showArrows, "Arrows", "An arrow from each cell to its parent.",
                     "A"),
        switchAction(&ViewState::showsTree, "Search tree", "The tree of parents, beside the map.",
                     "Y"),
        panelAction(&SidePanels::options, Sheet::Options, "Options panel", "F3", GLFW_KEY_F3),
        panelAction(&SidePanels::inspector, Sheet::Inspector, "Inspector panel", "F4", GLFW_KEY_F4),
        {Menu::View,
         "Pseudocode",
         "The algorithm in the Step tab, with the line being run marked.",
         "K",
         {{GLFW_KEY_K}},
         [](MainWindow& w) { w.ui().view.showPseudocode(!w.ui().view.showsPseudocode); },
         [](const MainWindow& w) { return w.ui().view.showsPseudocode; },
         {},
         showsOneSearch},
        {Menu::View,
         "One neighbor at a time",
         "With the pseudocode, a step stops at each neighbor.",
         "N",
         {{GLFW_KEY_N}},
         [](MainWindow& w) {
             ViewState& view = w.ui().view;
             view.stepsByNeighbor = !(view.stepsByNeighbor && view.showsPseudocode);
             view.showPseudocode(true);
         },
         [](const MainWindow& w) {
             return w.ui().view.stepsByNeighbor && w.ui().view.showsPseudocode;
         },
         {},
         showsOneSearch},
        {Menu::View,
         "Light theme",
         "For a bright room.",
         "B",
         {{GLFW_KEY_B}},
         [](MainWindow& w) {
             w.choosePreferences({!w.preferences().isLight, w.preferences().scale});
         },
         [](const MainWindow& w) { return w.preferences().isLight; }},
        {Menu::View,
         "Larger interface",
         "Scale the text and the controls up.",
         "Ctrl+Plus",
         {{GLFW_KEY_EQUAL, kCtrl},
          {GLFW_KEY_EQUAL, kCtrl | GLFW_MOD_SHIFT},
          {GLFW_KEY_KP_ADD, kCtrl}},
         [](MainWindow& w) { changeScale(w, 0.25F); }},
        {Menu::View,
         "Smaller interface",
         "Scale them down.",
         "Ctrl+Minus",
         {{GLFW_KEY_MINUS, kCtrl}, {GLFW_KEY_KP_SUBTRACT, kCtrl}},
         [](MainWindow& w) { changeScale(w, -0.25F); }},
        {Menu::View,
         "Usual size",
         "Follow the display's own scaling.",
         "Ctrl+0",
         {{GLFW_KEY_0, kCtrl}},
         [](MainWindow& w) { changeScale(w, 0); }},
        {Menu::None,
         "Next pane",
         "",
         "V",
         {{GLFW_KEY_V}},
         [](MainWindow& w) { w.ui().view.focus = (w.ui().focus() + 1) % w.bench().runs().size(); }},
        {Menu::None,
         "Next algorithm",
         "",
         "G",
         {{GLFW_KEY_G}},
         [](MainWindow& w) { chooseNextValue(w.ui(), "algorithm"); }},
        {Menu::None,
         "Next heuristic",
         "",
         "H",
         {{GLFW_KEY_H}},
         [](MainWindow& w) { chooseNextValue(w.ui(), "heuristic"); }},
        {Menu::None,
         "Less, more weight",
         "",
         "Comma, Period",
         {{GLFW_KEY_COMMA}},
         [](MainWindow& w) { changeWeight(w, -0.1); }},
        {Menu::None,
         "",
         "",
         nullptr,
         {{GLFW_KEY_PERIOD}},
         [](MainWindow& w) { changeWeight(w, 0.1); }},
        {Menu::Lessons,
         "Gallery...",
         "Scenes that each show one idea.",
         "F2",
         {{GLFW_KEY_F2}},
         &MainWindow::showGallery},
        {Menu::Help,
         "Start card",
         "Four ways to begin, each with an example.",
         nullptr,
         {},
         [](MainWindow& w) {
             w.showStartCard();
             w.ui().view.sheet = Sheet::Inspector;
         }},
        {Menu::Help,
         "Check my A*...",
         "Find the smallest map that your pathfinder gets wrong.",
         nullptr,
         {},
         &MainWindow::showCheck},
        {Menu::Help,
         "Record my game...",
         "The recorder for your language.",
         nullptr,
         {},
         &MainWindow::showRecorders},
        {Menu::Help,
         "Keys",
         "List the keys and what the mouse does.",
         "F1",
         {{GLFW_KEY_F1}},
         &MainWindow::showKeys},
        {Menu::None, "Dismiss; stop presenting", "", "Esc", {{GLFW_KEY_ESCAPE}}, dismiss}};
    addArrowActions(actions, "Pan", "Shift+arrows", GLFW_MOD_SHIFT, [](MainWindow& w, Cell toward) {
        w.ui().view.camera.pan(Point{toFloat(toward.x), toFloat(toward.y)} * (-4 * Ui::em()));
    });
    addArrowActions(actions, "Move the start", "Ctrl+arrows", kCtrl,
                    [](MainWindow& w, Cell toward) {
                        w.bench().setStart(cellToward(w, w.bench().scene().start, toward));
                    });
    addArrowActions(actions, "Move the goal", "Alt+arrows", GLFW_MOD_ALT,
                    [](MainWindow& w, Cell toward) {
                        w.bench().setGoal(cellToward(w, w.bench().scene().goal, toward));
                    });

    for (const BuiltInScene& scene : builtInScenes())
        actions.push_back(
            {Menu::Scenes, scene.title, scene.help, nullptr, {}, [&scene](MainWindow& w) {
                 w.openBuiltIn(lowercase(scene.title));
             }});
    constexpr std::array kDigits = {"0", "1", "2", "3", "4", "5", "6", "7", "8", "9"};
    for (std::size_t index = 0; index < lessons().size(); ++index) {
        actions.push_back(
            {Menu::Lessons, lessons()[index].title, "", nullptr, {}, [index](MainWindow& w) {
                 w.openBuiltIn(lessons()[index].name);
             }});
        if (index >= kDigits.size()) continue;
        actions.back().keyNames = kDigits[index];
        actions.back().keys = {{kDigits[index][0]}};
    }
    return actions;
}

} // namespace pathscope::app
