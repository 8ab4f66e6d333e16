#include "pathscope/overlay/detail/canvas/draw_list_renderer.hpp"

#include "pathscope/overlay/detail/canvas/cell_shapes.hpp"
#include "pathscope/overlay/detail/widgets/imgui_compat.hpp"

#include "pathscope/overlay/detail/canvas/graph_shapes.hpp"
#include <algorithm>
#include <cmath>
#include <utility>

namespace pathscope::detail {
namespace {

/// Draws real hexagons, and returns false instead if there are too many.
bool drawHexagons(ImDrawList& list, const CellFrame& frame, CellRect visible) {
    const Viewport& viewport = frame.viewport;
    const Point canvas = ImGui::GetWindowSize();
    // The canvas holds this many at most, however it is cut into panes.
    const double count =
        std::min(1.25 * canvas.x * canvas.y / (viewport.cellSize * viewport.cellSize),
                 1.0 * visible.width() * visible.height() * canvas.x * canvas.y /
                     std::max(1.0F, viewport.box.size().x * viewport.box.size().y));
    const double vertices = drawListsAreUnlimited() ? 150'000 : 36'000;
    if (6 * count > vertices) return false;
    const SharpEdges sharp(list, 12 * count > vertices);
    CellShapes shapes(list, viewport);
    const Box reach = viewport.box.grown(0.6F * toFloat(viewport.cellSize));
    visible.forEach([&](Cell cell) {
        if (reach.contains(viewport.centerOf(cell))) shapes.fillOutline(cell, frame.colorOf(cell));
    });
    return true;
}

/// Draws each run of equal texels in a row as one shape.
void drawTexelRuns(ImDrawList& list, const CellFrame& frame, const Lattice& lattice,
                   CellRect visible) {
    const int level = frame.level;
    const CellRect wholeMap{{0, 0}, frame.picture.sizeOf(0)};
    const CellRect texels =
        CellRect::spanning({visible.min.x >> level, visible.min.y >> level},
                           {(visible.end.x - 1) >> level, (visible.end.y - 1) >> level});
    for (int y = texels.min.y; y < texels.end.y; ++y) {
        for (int x = texels.min.x; x < texels.end.x && hasRoom(list, 4);) {
            const Color color = frame.colorOf({x, y});
            const int first = x;
            while (x < texels.end.x && frame.colorOf({x, y}) == color) ++x;
            const CellRect run{{first << level, y << level}, {x << level, (y + 1) << level}};
            fillLatticeCells(list, frame.viewport, lattice, run.clipped(wholeMap), color);
        }
    }
}

/// Draws the gaps between the cells of an upright lattice, as lines in the backdrop's color.
void drawCellGaps(ImDrawList& list, const CellFrame& frame, const Lattice& lattice,
                  CellRect visible) {
    const float gap = std::round(cellGap(frame.viewport.cellSize));
    if (gap == 0 || !hasRoom(list, 4 * (visible.width() + visible.height() + 2))) return;
    const auto corner = [&](Cell cell) { return frame.viewport.toScreen(lattice.cornerOf(cell)); };
    const Box all{corner(visible.min), corner(visible.end)};
    for (int x = visible.min.x; x <= visible.end.x; ++x) {
        const float left = std::round(corner({x, 0}).x - gap / 2);
        list.AddRectFilled({left, all.min.y}, {left + gap, all.max.y}, frame.backdrop);
    }
    for (int y = visible.min.y; y <= visible.end.y; ++y) {
        const float top = std::round(corner({0, y}).y - gap / 2);
        list.AddRectFilled({all.min.x, top}, {all.max.x, top + gap}, frame.backdrop);
    }
}

} // namespace

double DrawListRenderer::smallestTexel(Point /*paneSize*/) const {
    // The panes share one draw list. With 16-bit indices, half of it is left for labels and paths.
    const Point canvas = ImGui::GetWindowSize();
    const double rectangles = drawListsAreUnlimited() ? 150'000 : 7000;
    return std::max(1.0, std::sqrt(canvas.x * canvas.y / rectangles));
}

void DrawListRenderer::draw(ImDrawList& list, const CellFrame& frame) {
    if (!frame.lattice) return drawGraphCells(list, frame);
    const Lattice& lattice = *frame.lattice;
    list.AddRectFilled(frame.viewport.box.min, frame.viewport.box.max, frame.backdrop);
    const CellRect visible = boundsOf(frame.viewport.visibleCells());
    if (visible.empty()) return;
    if (lattice.hexes && frame.level == 0 && drawHexagons(list, frame, visible)) return;
    drawTexelRuns(list, frame, lattice, visible);
    if (frame.hasGaps && lattice.isUpright() && !lattice.hexes)
        drawCellGaps(list, frame, lattice, visible);
}

} // namespace pathscope::detail
