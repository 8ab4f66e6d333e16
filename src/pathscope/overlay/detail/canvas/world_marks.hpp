#pragma once

#include "pathscope/overlay/detail/ui.hpp"
#include "pathscope/overlay/overlay.hpp"

namespace pathscope::detail {

/// The chosen run at its cursor, over a host's own picture of the map.
void drawWorldMarks(const Ui& ui, ImDrawList& list, const CellToScreen& toScreen);

} // namespace pathscope::detail
