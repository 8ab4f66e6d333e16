#pragma once

#include "pathscope/overlay/detail/canvas/edge_sketch.hpp"
#include "pathscope/overlay/detail/canvas/map_pen.hpp"

namespace pathscope::detail {

/// Draws the thin walls, one-way steps and links of the pen's run. Paths go over them.
void drawEdges(const MapPen& pen);
/// Draws their costs, which go over the paths.
void drawEdgeCosts(const MapPen& pen);
/// Draws one mark in a color of the caller's choice.
void drawEdgeMark(const MapPen& pen, const EdgeMark& mark, Color color);
/// Draws a small sample of a mark, for the legend.
void drawEdgeSample(ImDrawList& list, Box box, EdgeLook look, Color color);
Color edgeColor(const Palette& colors, EdgeLook look);

} // namespace pathscope::detail
