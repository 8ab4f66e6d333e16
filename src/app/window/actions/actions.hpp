#pragma once

// Every command of the window, declared once. The menus, the keys and the list of keys follow.

#include "app/window/main_window.hpp"
#include "app/window/platform/input_queue.hpp"

#include <GLFW/glfw3.h>

namespace pathscope::app {

inline constexpr int kCtrl = GLFW_MOD_CONTROL;

/// An action in no menu has only its keys.
enum class Menu : std::uint8_t { None, File, Edit, Search, Replay, View, Scenes, Lessons, Help };

struct Action {
    Menu menu;
    const char* label;
    const char* help;
    /// The keys as the user reads them. Null keeps the action out of the list of keys.
    const char* keyNames;
    std::vector<KeyPress> keys;
    std::function<void(MainWindow&)> run;
    std::function<bool(const MainWindow&)> isChecked = {};
    std::function<bool(const MainWindow&)> isEnabled = {};
    /// An action that makes no sense on the open map is left out of its menu.
    bool (*applies)(const MainWindow&) = nullptr;

    /// In the replay, its own actions take the place of those that edit or run the hidden search.
    bool appliesTo(const MainWindow& window) const;
    /// `keyNames`, without those that a browser keeps for itself if the window is in one.
    std::string keyNamesIn(const MainWindow& window) const;
};

/// The actions that change what is shown, and how.
std::vector<Action> viewActions();
/// The actions that move through a play session.
std::vector<Action> replayActions();
std::span<const Action> allActions();
/// Runs the key's action. While the user is typing or a dialog is open, a key can only answer a
/// question.
void handleKey(MainWindow& window, KeyPress press);

} // namespace pathscope::app
