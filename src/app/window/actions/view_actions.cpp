#include "app/window/actions/actions.hpp"
#include "pathscope/workbench/detail/lessons/built_in_scenes.hpp"
#include "pathscope/workbench/detail/lessons/lessons.hpp"

#include <GLFW/glfw3.h>

namespace pathscope::app {

namespace {

bool showsOneSearch(const Session& session) { return !session.ui().showsSession(); }

/// The camera of the map that is on show.
Camera& shownCamera(Session& session) {
    ViewState& view = session.ui().view;
    return session.ui().showsSession() ? view.session.camera : view.camera;
}

Action switchAction(bool ViewState::* member, const char* label, const char* help,
                    const char* key) {
    return {Menu::View,
            label,
            help,
            key,
            {{key[0]}},
            [member](Session& s) { s.ui().view.*member = !(s.ui().view.*member); },
            [member](const Session& s) { return s.ui().view.*member; },
            {},
            showsOneSearch};
}

Action panelAction(SidePanel SidePanels::* panel, const char* label, const char* key, int code) {
    return {Menu::View,
            label,
            "Drag its edge to resize it.",
            key,
            {{code}},
            [panel](Session& s) {
                bool& isHidden = (s.ui().view.panels.*panel).isHidden;
                isHidden = !isHidden;
            },
            [panel](const Session& s) { return !(s.ui().view.panels.*panel).isHidden; },
            {},
            showsOneSearch};
}

/// Adds an action for each arrow key with these modifiers. The list of keys shows only the first.
void addArrowActions(std::vector<Action>& actions, const char* label, const char* keyNames,
                     int modifiers, void (*move)(Session&, Cell)) {
    for (const auto& [key, toward] : {std::pair(GLFW_KEY_LEFT, Cell{-1, 0}),
                                      {GLFW_KEY_RIGHT, {1, 0}},
                                      {GLFW_KEY_UP, {0, -1}},
                                      {GLFW_KEY_DOWN, {0, 1}}})
        actions.push_back({Menu::None,
                           label,
                           "",
                           std::exchange(keyNames, nullptr),
                           {{key, modifiers}},
                           [move, offset = toward](Session& s) { move(s, offset); }});
}

void chooseNext(Session& session, std::string_view option) {
    const OptionSpec& spec = *findOption(option);
    // A formula cannot be chosen without typing it.
    const std::size_t count = spec.choices.size() - (option == "heuristic" ? 1 : 0);
    const std::size_t next = *findChoice(spec.choices, spec.get(session.ui().run().options())) + 1;
    session.ui().apply(
        {{std::string(option), std::string(spec.choices[next < count ? next : 0].name)}});
}

void chooseNextColoring(Session& session) {
    Coloring& coloring = session.ui().view.coloring;
    do {
        coloring =
            static_cast<Coloring>((static_cast<std::size_t>(coloring) + 1) % kColorings.size());
    } while (!session.ui().offers(coloring));
}

Cell cellToward(const Session& session, Cell cell, Cell direction) {
    return session.ui().mapView(session.ui().focus())->cellToward(cell, direction);
}

void changeWeight(Session& session, double by) {
    session.ui().apply({{"weight", formatNumber(std::clamp(session.ui().run().options().weight + by,
                                                           0.0, kMaxWeight))}});
}

void changeScale(Session& session, float by) {
    Preferences preferences = session.preferences();
    preferences.scale = by == 0 ? 1
                                : std::clamp(preferences.scale + by, Preferences::kLeastScale,
                                             Preferences::kMostScale);
    session.choosePreferences(preferences);
}

void dismiss(Session& session) {
    ViewState& view = session.ui().view;
    if (std::exchange(view.message, {}).empty() && !std::exchange(view.isPresenting, false))
        session.hideStartCard();
}

} // namespace

std::vector<Action> viewActions() {

    std::vector<Action> actions = {
        {Menu::View,
         "Present",
         "Fill the screen with the map and a caption.",
         "P, F5",
         {{GLFW_KEY_P}, {GLFW_KEY_F5}},
         [](Session& s) { s.ui().view.isPresenting = !s.ui().view.isPresenting; }},
        {Menu::View,
         "Fit the map",
         "Show the whole map.",
         "F",
         {{GLFW_KEY_F}},
         [](Session& s) { shownCamera(s).fitted = true; }},
        {Menu::View,
         "Zoom in",
         "The mouse wheel zooms at the pointer.",
         "Z",
         {{GLFW_KEY_Z}},
         [](Session& s) { shownCamera(s).zoom(1.5, {}); }},
        {Menu::View,
         "Zoom out",
         "The mouse wheel zooms at the pointer.",
         "X",
         {{GLFW_KEY_X}},
         [](Session& s) { shownCamera(s).zoom(1 / 1.5, {}); }},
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
        panelAction(&SidePanels::options, "Options panel", "F3", GLFW_KEY_F3),
        panelAction(&SidePanels::inspector, "Inspector panel", "F4", GLFW_KEY_F4),
        {Menu::View,
         "Pseudocode",
         "The algorithm in the Step tab, with the line being run marked.",
         "K",
         {{GLFW_KEY_K}},
         [](Session& s) { s.ui().view.showPseudocode(!s.ui().view.showsPseudocode); },
         [](const Session& s) { return s.ui().view.showsPseudocode; },
         {},
         showsOneSearch},
        {Menu::View,
         "One neighbor at a time",
         "With the pseudocode, a step stops at each neighbor.",
         "N",
         {{GLFW_KEY_N}},
         [](Session& s) {
             ViewState& view = s.ui().view;
             view.stepsByNeighbor = !(view.stepsByNeighbor && view.showsPseudocode);
             view.showPseudocode(true);
         },
         [](const Session& s) {
             return s.ui().view.stepsByNeighbor && s.ui().view.showsPseudocode;
         },
         {},
         showsOneSearch},
        {Menu::View,
         "Light theme",
         "For a bright room.",
         "B",
         {{GLFW_KEY_B}},
         [](Session& s) { s.choosePreferences({!s.preferences().isLight, s.preferences().scale}); },
         [](const Session& s) { return s.preferences().isLight; }},
        {Menu::View,
         "Larger interface",
         "Scale the text and the controls up.",
         "Ctrl+Plus",
         {{GLFW_KEY_EQUAL, kCtrl},
          {GLFW_KEY_EQUAL, kCtrl | GLFW_MOD_SHIFT},
          {GLFW_KEY_KP_ADD, kCtrl}},
         [](Session& s) { changeScale(s, 0.25F); }},
        {Menu::View,
         "Smaller interface",
         "Scale them down.",
         "Ctrl+Minus",
         {{GLFW_KEY_MINUS, kCtrl}, {GLFW_KEY_KP_SUBTRACT, kCtrl}},
         [](Session& s) { changeScale(s, -0.25F); }},
        {Menu::View,
         "Usual size",
         "Follow the display's own scaling.",
         "Ctrl+0",
         {{GLFW_KEY_0, kCtrl}},
         [](Session& s) { changeScale(s, 0); }},
        {Menu::None,
         "Next pane",
         "",
         "V",
         {{GLFW_KEY_V}},
         [](Session& s) { s.ui().view.focus = (s.ui().focus() + 1) % s.bench().runs().size(); }},
        {Menu::None,
         "Next algorithm",
         "",
         "G",
         {{GLFW_KEY_G}},
         [](Session& s) { chooseNext(s, "algorithm"); }},
        {Menu::None,
         "Next heuristic",
         "",
         "H",
         {{GLFW_KEY_H}},
         [](Session& s) { chooseNext(s, "heuristic"); }},
        {Menu::None,
         "Less, more weight",
         "",
         "Comma, Period",
         {{GLFW_KEY_COMMA}},
         [](Session& s) { changeWeight(s, -0.1); }},
        {Menu::None,
         "",
         "",
         nullptr,
         {{GLFW_KEY_PERIOD}},
         [](Session& s) { changeWeight(s, 0.1); }},
        {Menu::Lessons,
         "Gallery...",
         "Scenes that each show one idea.",
         "F2",
         {{GLFW_KEY_F2}},
         &Session::showGallery},
        {Menu::Help,
         "Start card",
         "Four ways to begin, each with an example.",
         nullptr,
         {},
         &Session::showStartCard},
        {Menu::Help,
         "Record my searches...",
         "The recorder for your language.",
         nullptr,
         {},
         &Session::showRecorders},
        {Menu::Help,
         "Keys",
         "List the keys and what the mouse does.",
         "F1",
         {{GLFW_KEY_F1}},
         &Session::showKeys},
        {Menu::None, "Dismiss; stop presenting", "", "Esc", {{GLFW_KEY_ESCAPE}}, dismiss}};
    addArrowActions(actions, "Pan", "Shift+arrows", GLFW_MOD_SHIFT, [](Session& s, Cell toward) {
        s.ui().view.camera.pan(Point{toFloat(toward.x), toFloat(toward.y)} * (-4 * Ui::em()));
    });
    addArrowActions(actions, "Move the start", "Ctrl+arrows", kCtrl, [](Session& s, Cell toward) {
        s.bench().setStart(cellToward(s, s.bench().scene().start, toward));
    });
    addArrowActions(actions, "Move the goal", "Alt+arrows", GLFW_MOD_ALT,
                    [](Session& s, Cell toward) {
                        s.bench().setGoal(cellToward(s, s.bench().scene().goal, toward));
                    });

    for (const BuiltInScene& scene : builtInScenes())
        actions.push_back(
            {Menu::Scenes, scene.title, scene.help, nullptr, {}, [&scene](Session& s) {
                 s.openBuiltIn(lowercase(scene.title));
             }});
    constexpr std::array kDigits = {"0", "1", "2", "3", "4", "5", "6", "7", "8", "9"};
    for (std::size_t index = 0; index < lessons().size(); ++index) {
        actions.push_back(
            {Menu::Lessons, lessons()[index].title, "", nullptr, {}, [index](Session& s) {
                 s.openBuiltIn(lessons()[index].name);
             }});
        if (index >= kDigits.size()) continue;
        actions.back().keyNames = kDigits[index];
        actions.back().keys = {{kDigits[index][0]}};
    }
    return actions;
}

} // namespace pathscope::app
