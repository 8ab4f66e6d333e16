#pragma once

#include "pathscope/overlay/detail/canvas/cell_painter.hpp"
#include "pathscope/overlay/detail/canvas/edge_sketch.hpp"
#include "pathscope/overlay/detail/canvas/map_pen.hpp"
#include "pathscope/overlay/detail/ui.hpp"
#include "pathscope/overlay/overlay.hpp"

namespace pathscope::detail {

/// Draws all that lies over one run's cells: paths, labels, endpoints, breakpoints and outlines.
void drawPaneMarks(Ui& ui, std::size_t run, const MapPen& pen, const CellPainter& painter);

/// Draws the chosen run, as it is at the cursor, over a host game's own picture of the map.
void drawWorldMarks(const Ui& ui, ImDrawList& list, const CellToScreen& toScreen);

/// Draws F, G, H and the arrow to the parent in each visible cell that is large enough.
/// Cells on `path` get no arrow, because the line shows their parent.
void drawCellLabels(const Ui& ui, const MapPen& pen, const CellPainter& painter,
                    const Shading& shading, std::span<const Cell> path);

/// Draws the ids of a graph's nodes, and the costs that are not distances, where there is room.
void drawGraphLabels(const Ui& ui, const MapPen& pen);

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
