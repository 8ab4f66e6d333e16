#pragma once

#include "pathscope/overlay/detail/ui.hpp"
#include "pathscope/overlay/overlay.hpp"

namespace pathscope::detail {

/// Draws the chosen run, as it is at the cursor, over a host game's own picture of the map.
void drawWorldMarks(const Ui& ui, ImDrawList& list, const CellToScreen& toScreen);

} // namespace pathscope::detail
