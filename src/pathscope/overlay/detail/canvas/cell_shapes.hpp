#pragma once

#include "pathscope/overlay/detail/canvas/cell_renderer.hpp"

#include <span>
#include <vector>

namespace pathscope::detail {

/// Draws single cells in the shapes that their `MapView` gives them.
class CellShapes {
public:
    CellShapes(ImDrawList& list, const Viewport& viewport) : list_(list), viewport_(viewport) {}

    /// The cell's corners on the screen, leaving the gap between cells. They last until the next
    /// call.
    std::span<const ImVec2> cornersOf(Cell cell);
    /// Returns false, and draws nothing, if the cell is only a point.
    bool fillOutline(Cell cell, Color color);
    void fillDot(Cell cell, Color color);
    void fill(Cell cell, Color color) {
        if (!fillOutline(cell, color)) fillDot(cell, color);
    }

private:
    ImDrawList& list_;
    const Viewport& viewport_;
    std::vector<MapPoint> onMap_;
    std::vector<ImVec2> onScreen_;
};

/// Draws a frame that has no lattice: the outlines, then the connections, then the dots.
void drawCellsOneByOne(ImDrawList& list, const CellFrame& frame);

} // namespace pathscope::detail
