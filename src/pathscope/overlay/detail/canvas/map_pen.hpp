#pragma once

#include "pathscope/overlay/detail/canvas/viewport.hpp"
#include "pathscope/overlay/detail/widgets/theme.hpp"

#include <span>
#include <string_view>

namespace pathscope::detail {

class EdgeSketch;

/// A chain of parents is cut to this many cells, since it is traced anew in every frame.
inline constexpr std::size_t kLongestChain = 4000;

/// Draws over a pane's cells: paths, outlines, text, and the start and goal markers.
struct MapPen {
    ImDrawList& list;
    Viewport viewport;
    const Theme& theme;
    /// The height of a line of text, which sets the least size of a mark.
    float em;
    /// The edges of the run, if it has any. A path follows the arcs of their links.
    const EdgeSketch* edges = nullptr;

    float cellSize() const { return toFloat(viewport.cellSize); }
    /// The side in pixels of the square in a cell that labels may fill.
    float labelSide(Cell cell) const {
        return toFloat(viewport.map->labelSide(cell) * viewport.cellSize);
    }
    /// That square without the gap between cells, grown if it would be too small to see.
    Box markerBox(Cell cell) const;
    /// The marker of the start or the goal, which is always large enough for a letter.
    Box endpointBox(Cell cell) const;

    /// Draws a line through the cells. It skips what is off the screen or within a pixel, so that a
    /// path of any length is cheap.
    void path(std::span<const Cell> cells, Color color, float weight = 1) const;
    void line(std::span<const MapPoint> corners, Color color, float weight = 1) const;
    void fill(CellRect cells, Color color) const;
    void outline(Cell cell, Color color) const;
    void endpoint(Cell cell, Color color) const;
    void endpointLetter(Cell cell, std::string_view content) const;
    /// Draws a short text on a plate, so that it can be read over lines.
    void tag(std::string_view content, Point center, Color color) const;
    /// `anchor` says which point of the text lies at `position`: 0,0 its top left, 1,1 its bottom
    /// right. A `ground` that is not clear is filled in behind it, over any line that crosses
    /// there.
    void text(std::string_view content, Point position, Point anchor, float size, Color color,
              bool bold, float maxWidth, Color ground = {}) const;
};

} // namespace pathscope::detail
