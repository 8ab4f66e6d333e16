#include "app/window/actions/actions.hpp"

#include <GLFW/glfw3.h>

namespace pathscope::app {

namespace {

using ReplayMove = void (*)(SessionState&, const SessionSnapshot&);

Action replayAction(const char* label, const char* help, const char* keyNames,
                    std::vector<KeyPress> keys, ReplayMove move) {
    return {Menu::Replay, label, help, keyNames, std::move(keys), [move](MainWindow& w) {
                move(w.ui().view.session, *w.bench().searches().snapshot());
            }};
}

} // namespace

std::vector<Action> replayActions() {
    return {
        {Menu::View,
         "Replay or debugger",
         "Switch between the whole play session and one search.",
         "S",
         {{GLFW_KEY_S}},
         [](MainWindow& w) {
             if (w.ui().view.session.isShown)
                 w.ui().leaveReplay();
             else
                 w.ui().view.session.isShown = true;
         },
         [](const MainWindow& w) { return w.ui().showsSession(); },
         {},
         [](const MainWindow& w) { return w.ui().offersSession(); }},
        replayAction("Play or pause", "Play the session.", "Space", {{GLFW_KEY_SPACE}},
                     [](auto& state, const auto& session) { state.playOrPause(session); }),
        replayAction("Step forward", "Go on one frame.", "Right", {{GLFW_KEY_RIGHT}},
                     [](auto& state, const auto& session) { state.step(session, 1); }),
        replayAction("Step back", "Go back one frame.", "Left", {{GLFW_KEY_LEFT}},
                     [](auto& state, const auto& session) { state.step(session, -1); }),
        replayAction("Run to the end", "Go to the newest frame, and keep to it.", "End",
                     {{GLFW_KEY_END}},
                     [](auto& state, const auto& /*session*/) { state.keepToNewest(); }),
        replayAction("Start again", "Go to the first frame.", "R, Home",
                     {{GLFW_KEY_R}, {GLFW_KEY_HOME}},
                     [](auto& state, const auto& session) {
                         state.seek(session, session.profile.firstFrame);
                     }),
        replayAction(
            "Faster", "Twice the speed.", "+, Up",
            {{GLFW_KEY_EQUAL}, {GLFW_KEY_EQUAL, GLFW_MOD_SHIFT}, {GLFW_KEY_KP_ADD}, {GLFW_KEY_UP}},
            [](auto& state, const auto& /*session*/) { state.changeSpeed(1); }),
        replayAction("Slower", "Half the speed.", "-, Down",
                     {{GLFW_KEY_MINUS}, {GLFW_KEY_KP_SUBTRACT}, {GLFW_KEY_DOWN}},
                     [](auto& state, const auto& /*session*/) { state.changeSpeed(-1); }),
        replayAction("Next finding", "Go to the next frame and unit that went wrong.", "N",
                     {{GLFW_KEY_N}},
                     [](auto& state, const auto& session) { state.showNextFinding(session); }),
        replayAction(
            "Previous finding", "Go back to the last frame and unit that went wrong.", "Shift+N",
            {{GLFW_KEY_N, GLFW_MOD_SHIFT}},
            [](auto& state, const auto& session) { state.showNextFinding(session, true); }),
        {Menu::Replay,
         "Step through the search",
         "Open the picked search in the debugger.",
         "Enter",
         {{GLFW_KEY_ENTER}, {GLFW_KEY_KP_ENTER}},
         [](MainWindow& w) { w.ui().stepThroughFocus(); }},
    };
}

} // namespace pathscope::app
