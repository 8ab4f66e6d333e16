#pragma once

#include "app/window/actions/actions.hpp"

namespace pathscope::app {

struct MenuBar {
    float height = 0;
    /// The item that was clicked, or null. The caller runs it between frames.
    const Action* chosen = nullptr;
};

MenuBar drawMenuBar(Ui& ui, const MainWindow& window);
void drawKeyList(Ui& ui, bool opening);

} // namespace pathscope::app
