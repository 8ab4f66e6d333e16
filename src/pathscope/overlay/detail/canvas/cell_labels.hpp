#pragma once

#include "pathscope/overlay/detail/canvas/cell_painter.hpp"
#include "pathscope/overlay/detail/canvas/map_pen.hpp"
#include "pathscope/overlay/detail/ui.hpp"

namespace pathscope::detail {

/// Draws F, G, H and the arrow to the parent in each visible cell that is large enough.
/// Cells on `path` get no arrow, because the line shows their parent.
void drawCellLabels(const Ui& ui, const MapPen& pen, const CellPainter& painter,
                    const Shading& shading, std::span<const Cell> path);

} // namespace pathscope::detail
