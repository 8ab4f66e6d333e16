#pragma once

// Each panel draws into the current window, and has a source file of its own.

#include "pathscope/overlay/detail/ui.hpp"

namespace pathscope::detail {

void drawOptionsPanel(Ui& ui);
void drawViewPanel(Ui& ui);
void drawLegend(Ui& ui);
void drawToolbar(Ui& ui);
void drawMessage(Ui& ui);
void drawResultPanel(Ui& ui);
void drawQueryPanel(Ui& ui);
void drawPlaybackBar(Ui& ui);

} // namespace pathscope::detail
