#pragma once

#include "app/window/main_window.hpp"

namespace pathscope::app {

/// The command that opens what the window shows. The map must be as its file or built-in scene has
/// it.
std::string commandForView(MainWindow& window);

} // namespace pathscope::app
