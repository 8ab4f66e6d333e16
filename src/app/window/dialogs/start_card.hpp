#pragma once

#include "app/formats/app_namespace.hpp"
#include "app/window/platform/input_queue.hpp"
#include "pathscope/overlay/detail/ui.hpp"

#include <functional>

namespace pathscope::app {

class MainWindow;

/// The four things that people come for, each with an example.
class StartCard {
public:
    /// Returns what the user has chosen to do, if anything.
    std::function<void(MainWindow&)> draw(Ui& ui);
    /// While the card is on show, Tab, Up and Down move among its buttons, and Enter presses one.
    /// Returns whether it took the key.
    bool press(KeyPress press);

private:
    /// Call after each button, with its number. Returns whether Enter pressed it.
    bool followKeys(const Ui& ui, int button) const;

    int focus_ = 0;
    bool hasMoved_ = false;
    bool isEntered_ = false;
    /// ImGui's number for the frame in which it was last drawn.
    int drawnIn_ = -1;
};

} // namespace pathscope::app
