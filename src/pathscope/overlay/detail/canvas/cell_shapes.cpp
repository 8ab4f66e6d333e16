#include "pathscope/overlay/detail/canvas/cell_shapes.hpp"

#include "pathscope/overlay/detail/widgets/imgui_compat.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace pathscope::detail {

std::span<const ImVec2> CellShapes::cornersOf(Cell cell) {
    viewport_.map->outlineOf(cell, onMap_);
    const Point center = viewport_.centerOf(cell);
    const float inset = cellGap(viewport_.cellSize) / 2;
    onScreen_.clear();
    for (const MapPoint corner : onMap_) {
        const Point outward = viewport_.toScreen(corner) - center;
        const float distance = std::max(std::sqrt(outward.lengthSquared()), 1.0F);
        onScreen_.push_back(center + outward * std::max(0.0F, 1 - inset / distance));
    }
    return onScreen_;
}

bool CellShapes::fillOutline(Cell cell, Color color) {
    const std::span<const ImVec2> corners = cornersOf(cell);
    const int count = static_cast<int>(corners.size());
    if (count > 0 && hasRoom(list_, 2 * count))
        list_.AddConvexPolyFilled(corners.data(), count, color);
    return count > 0;
}

void CellShapes::fillDot(Cell cell, Color color) {
    const Point center = viewport_.centerOf(cell);
    const float radius =
        std::max(1.0F, toFloat(viewport_.map->labelSide(cell) * viewport_.cellSize / 2));
    const Box box = Box{center, center}.grown(radius);
    // A tiny dot is a square, which takes the fewest vertices.
    if (hasRoom(list_, 100))
        list_.AddRectFilled(box.min, box.max, color, radius < 2.5F ? 0 : radius / 2);
}

void drawCellsOneByOne(ImDrawList& list, const CellFrame& frame) {
    const Viewport& viewport = frame.viewport;
    list.AddRectFilled(viewport.box.min, viewport.box.max, frame.backdrop);

    CellShapes shapes(list, viewport);
    std::vector<Cell> dots;
    for (const CellRect area : viewport.visibleCells())
        area.forEach([&](Cell cell) {
            if (!shapes.fillOutline(cell, frame.colorOf(cell))) dots.push_back(cell);
        });

    // A middle gray shows on both the light theme and the dark one.
    const Color lineColor = rgb(0x808894).withAlpha(140);
    for (const auto& [from, to] : viewport.map->connectionsIn(viewport.visibleArea()))
        if (hasRoom(list, 8))
            strokeLine(list, std::array<ImVec2, 2>{viewport.toScreen(from), viewport.toScreen(to)},
                       lineColor, 1);

    for (const Cell cell : dots) shapes.fillDot(cell, frame.colorOf(cell));
}

} // namespace pathscope::detail
