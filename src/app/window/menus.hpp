#pragma once

#include "app/window/session.hpp"

namespace pathscope::app {

/// Returns its height.
float drawMenuBar(Session& session);
void drawKeyList(Ui& ui, bool opening);

} // namespace pathscope::app
