#pragma once

#include "app/window/main_window.hpp"

namespace pathscope::app {

/// The four things that people come for, each with an example. Returns what the user has chosen
/// to do, if anything.
std::function<void(MainWindow&)> drawStartCard(Ui& ui);

} // namespace pathscope::app
