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

void fillDisc(ImDrawList& list, Point center, float radius, Color color);
/// Draws one straight line.
void strokeSegment(ImDrawList& list, Point from, Point to, Color color, float thickness);
/// Draws an arrowhead without a shaft, `size` pixels from its center to its sides.
void strokeChevron(ImDrawList& list, Point center, MapPoint toward, float size, Color color,
                   float thickness);
/// Fills the parallelogram that these cells take up in a lattice.
void fillLatticeCells(ImDrawList& list, const Viewport& viewport, const Lattice& lattice,
                      CellRect cells, Color color);

/// Turns off antialiasing while it lives, which halves the vertices and leaves no seams.
class SharpEdges {
public:
    explicit SharpEdges(ImDrawList& list, bool isWanted = true) : list_(list), flags_(list.Flags) {
        if (isWanted)
            list.Flags &= ~(ImDrawListFlags_AntiAliasedFill | ImDrawListFlags_AntiAliasedLines);
    }
    SharpEdges(const SharpEdges&) = delete;
    SharpEdges& operator=(const SharpEdges&) = delete;
    ~SharpEdges() { list_.Flags = flags_; }

private:
    ImDrawList& list_;
    ImDrawListFlags flags_;
};

} // namespace pathscope::detail
