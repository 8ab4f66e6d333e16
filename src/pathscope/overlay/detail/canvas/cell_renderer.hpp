#pragma once

#include "pathscope/overlay/detail/canvas/cell_picture.hpp"
#include "pathscope/overlay/detail/canvas/viewport.hpp"

#include <algorithm>
#include <optional>

namespace pathscope::detail {

inline constexpr std::size_t kMaxPanes = kMaxRuns;

/// The level's art, which shows most through plain ground and walls, and less through the search.
struct ArtUnderCells {
    LevelArt level;
    float share = 0;
    Color ground;
    Color wall;
};

/// The part of a picture that one pane shows in one frame.
struct CellFrame {
    std::size_t pane;
    const CellPicture& picture;
    /// The picture's zoom level. It is 0 when there is no lattice.
    int level;
    /// The tiles of that level that cover the pane.
    CellRect tiles;
    Viewport viewport;
    /// Where the picture lies on the map. Without a lattice, a renderer calls `drawGraphCells`.
    std::optional<Lattice> lattice;
    Shading shading;
    Color backdrop;
    /// Only the shader draws it.
    ArtUnderCells art = {};
    /// Whether lines part square cells that are large enough.
    bool hasGaps = true;

    Color colorOf(Cell texel) const {
        const Texel stored = picture.read(level, texel);
        return shading.colorOf(stored.fixed, stored.value);
    }
};

/// The gap between cells, in pixels. Small cells have none.
constexpr float cellGap(double cellSize) {
    return cellSize < 7 ? 0 : std::clamp(toFloat(cellSize) / 24, 0.7F, 4.0F);
}
/// The radius of a cell's corners, in pixels. Small cells have sharp corners.
constexpr float cellRounding(double cellSize) { return cellSize < 12 ? 0 : toFloat(cellSize) / 16; }

/// Draws a pane's backdrop and the colors of its cells.
class CellRenderer {
public:
    virtual ~CellRenderer() = default;

    /// The width in pixels of the smallest texel that the renderer can draw in a pane of this size.
    virtual double smallestTexel(Point paneSize) const = 0;
    virtual void draw(ImDrawList& list, const CellFrame& frame) = 0;
};

} // namespace pathscope::detail
