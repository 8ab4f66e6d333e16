#pragma once

#include "pathscope/overlay/detail/canvas/map_pen.hpp"
#include "pathscope/overlay/detail/ui.hpp"
#include <cstddef>

namespace pathscope::detail {

/// Draws a run's pulled path, and any shorter one through another corridor.
void drawPulledPaths(const Ui& ui, std::size_t run, const MapPen& pen);

} // namespace pathscope::detail
