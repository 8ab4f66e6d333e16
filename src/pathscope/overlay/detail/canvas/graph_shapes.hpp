#pragma once

#include "pathscope/overlay/detail/canvas/cell_renderer.hpp"

namespace pathscope::detail {

/// The color of a graph's edges. A middle gray shows on both the light theme and the dark one.
inline constexpr Color kGraphEdgeColor = rgb(0x808894);

/// Draws a frame that has no lattice: the outlines, then the edges, then the discs. The more nodes
/// there are in view, the less detail each gets.
void drawGraphCells(ImDrawList& list, const CellFrame& frame);

} // namespace pathscope::detail
