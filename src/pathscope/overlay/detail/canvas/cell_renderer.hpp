#pragma once

#include "pathscope/overlay/detail/canvas/camera.hpp"
#include "pathscope/overlay/detail/canvas/cell_picture.hpp"

namespace pathscope::detail {

inline constexpr std::size_t kMaxPanes = kMaxRuns;

/// The part of a picture that one pane shows in one frame.
struct CellFrame {
    std::size_t pane;
    const CellPicture& picture;
    int level;
    CellRect tiles;
    Viewport viewport;
    Shading shading;
    Color backdrop;
};

/// Cells this large get gaps between them and round corners.
constexpr float cellGap(double cellSize) {
    return cellSize < 7 ? 0 : std::clamp(toFloat(cellSize) / 24, 0.7F, 4.0F);
}
constexpr float cellRounding(double cellSize) { return cellSize < 12 ? 0 : toFloat(cellSize) / 16; }

/// Puts cells on the screen.
class CellRenderer {
public:
    virtual ~CellRenderer() = default;

    /// How many pixels across a texel must at least be, in a pane of this size.
    virtual double smallestTexel(Point paneSize) const = 0;
    virtual void draw(ImDrawList& list, const CellFrame& frame) = 0;
};

} // namespace pathscope::detail
