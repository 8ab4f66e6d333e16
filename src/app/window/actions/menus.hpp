#pragma once

#include "app/window/actions/actions.hpp"

namespace pathscope::app {

struct MenuBar {
    float height = 0;
    /// The item that was clicked, or null. The caller runs it between frames.
    const Action* chosen = nullptr;
};

MenuBar drawMenuBar(Ui& ui, const MainWindow& window);
/// The same menus for the compact layout. Returns the item that was chosen, or null.
const Action* drawMenuDialog(Ui& ui, const MainWindow& window, bool opening);
void drawKeyList(Ui& ui, const MainWindow& window, bool opening);

} // namespace pathscope::app
