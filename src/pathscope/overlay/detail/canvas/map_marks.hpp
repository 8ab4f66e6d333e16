#pragma once

// What is drawn over the cells: paths, outlines, the start and the goal.

#include "pathscope/overlay/detail/canvas/camera.hpp"
#include "pathscope/overlay/detail/widgets/theme.hpp"

#include <span>
#include <string_view>

namespace pathscope::detail {

/// A chain of parents is cut to this many cells, since it is traced anew in every frame.
inline constexpr std::size_t kLongestChain = 4000;

/// A pane's draw list, with what is needed to draw in cells.
struct MapPen {
    ImDrawList& list;
    Viewport viewport;
    const Theme& theme;
    float em;

    float cellSize() const { return toFloat(viewport.cellSize); }
    /// The cell's box without the gap, grown where it would be too small to see.
    Box markerBox(Cell cell) const;
    /// Always large enough for a letter.
    Box endpointBox(Cell cell) const;

    /// Skips what is off the screen or within a pixel, so that any length is cheap to draw.
    void path(std::span<const Cell> cells, Color color, float weight = 1) const;
    void outline(Cell cell, Color color) const;
    void endpoint(Cell cell, Color color) const;
    void letter(Cell cell, std::string_view content) const;
    /// `anchor` says which point of the text lies at `position`: 0,0 its top left, 1,1 its bottom
    /// right.
    void text(std::string_view content, Point position, Point anchor, float size, Color color,
              bool bold, float maxWidth) const;
};

} // namespace pathscope::detail
