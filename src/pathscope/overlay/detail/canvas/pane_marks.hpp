#pragma once

#include "pathscope/overlay/detail/canvas/cell_labels.hpp"

namespace pathscope::detail {

/// Draws all that lies over one run's cells: paths, labels, endpoints, breakpoints and outlines.
void drawPaneMarks(Ui& ui, std::size_t run, const MapPen& pen, const CellPainter& painter);

} // namespace pathscope::detail
