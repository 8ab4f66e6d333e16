#pragma once

#include "pathscope/overlay/detail/canvas/map_pen.hpp"
#include "pathscope/overlay/detail/ui.hpp"

namespace pathscope::detail {

/// Draws the ids of a graph's nodes, and the costs that are not distances, where there is room.
void drawGraphLabels(const Ui& ui, const MapPen& pen);

} // namespace pathscope::detail
