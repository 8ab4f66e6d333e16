#pragma once

#include "app/window/session.hpp"

namespace pathscope::app {

/// The four things that people come for, each with an example. Returns what the user has chosen
/// to do, if anything.
std::function<void(Session&)> drawStartCard(Ui& ui);

} // namespace pathscope::app
