#include "pathscope/overlay/detail/canvas/marks.hpp"

#include "pathscope/base/detail/text.hpp"
#include "pathscope/grid/detail/grid_data.hpp"
#include "pathscope/overlay/detail/canvas/edge_sketch.hpp"
#include "pathscope/overlay/detail/widgets/imgui_compat.hpp"
#include "pathscope/overlay/detail/widgets/text_layout.hpp"
#include <string>
#include <unordered_set>

namespace pathscope::detail {

namespace {

/// Each kind of label is shown once cells are this many pixels wide.
struct LeastSizes {
    float arrows;
    float f;
    float gAndH;
};

/// A phone's cells are small and its screen is sharp, so it gets its numbers sooner.
LeastSizes leastSizesOf(const Ui& ui, const MapPen& pen) {
    if (ui.isCompact()) return {0.9F * pen.em, 1.1F * pen.em, 1.6F * pen.em};
    // A slide has larger type, and must not lose the F that the window showed.
    return {1.2F * pen.em, (ui.view.isPresenting ? 1.45F : 1.9F) * pen.em, 2.9F * pen.em};
}

/// Whether three numbers leave a cell of this size no room for an arrow or a letter.
bool isCrowded(const MapPen& pen, float size) { return size < 2.6F * pen.em; }

std::string shortNumber(double value) {
    if (std::abs(value) >= 1e6) return formatDigits(value, 2);
    if (std::abs(value) >= 1000) return formatNumber(value, 0);
    return formatNumber(value, std::abs(value) < 10 ? 2 : 1);
}

void drawArrow(const MapPen& pen, Point center, MapPoint toward, float length, Color color) {
    const Point offset{toFloat(toward.x), toFloat(toward.y)};
    if (offset == Point{}) return;
    const Point along = offset * (length / 2 / std::sqrt(offset.lengthSquared()));
    const Point across{-along.y, along.x};
    const Point tip = center + along;
    const float thickness = std::max(1.0F, length / 12);
    strokeLine(pen.list, std::array<ImVec2, 2>{center - along, tip}, color, thickness);
    strokeLine(
        pen.list,
        std::array<ImVec2, 3>{tip - (along + across) * 0.6F, tip, tip - (along - across) * 0.6F},
        color, thickness);
}

void drawNumbers(const MapPen& pen, Cell cell, const CellInfo& info, bool fitsGAndH, Color ink,
                 Color ground) {
    const float size = pen.labelSide(cell);
    const MapPoint center = pen.viewport.map->centerOf(cell);
    const MapPoint toCorner = MapPoint{0.5, 0.5} * pen.viewport.map->labelSide(cell);
    const Box box = pen.viewport.toScreen(MapBox{center - toCorner, center + toCorner})
                        .grown((isCrowded(pen, size) ? -0.06F : -0.08F) * size);
    // Only a square has a corner for F.
    const Point anchor{pen.viewport.map->boxOf(CellRect::around(cell)) ? 0 : 0.5F, 0};
    const Point top = box.min + Point{anchor.x * box.size().x, 0};
    if (!fitsGAndH) {
        pen.text(shortNumber(info.f), top, anchor, std::min(0.75F * pen.em, size / 2), ink, false,
                 box.size().x, ground);
        return;
    }
    const float smallSize = std::clamp(0.72F * pen.em, 0.19F * size, 0.32F * size);
    const float half = 0.47F * box.size().x;
    pen.text(shortNumber(info.f), top, anchor,
             std::clamp(0.9F * pen.em, 0.25F * size, 0.42F * size), ink, true, box.size().x,
             ground);
    pen.text(shortNumber(info.g), {box.min.x, box.max.y}, {0, 1}, smallSize, ink.withAlpha(210),
             false, half, ground);
    pen.text(shortNumber(info.h), box.max, {1, 1}, smallSize, ink.withAlpha(210), false, half,
             ground);
}

void drawLabelsOf(Cell cell, bool isOnPath, const Ui& ui, const MapPen& pen,
                  const CellPainter& painter, const Shading& shading) {
    const float size = pen.labelSide(cell);
    const LeastSizes least = leastSizesOf(ui, pen);
    const bool fitsGAndH = size >= least.gAndH;
    const bool isEndpoint = cell == ui.scene().start || cell == ui.scene().goal;
    const CellInfo info = painter.inspect(cell);
    if (info.state == CellState::Unseen || size < least.arrows || !hasRoom(pen.list, 200) ||
        (isEndpoint && (!fitsGAndH || isCrowded(pen, size))))
        return;

    const Texel texel = painter.paint(cell);
    const Color fill = !isEndpoint               ? shading.colorOf(texel.fixed, texel.value)
                       : cell == ui.scene().goal ? ui.colors().goal
                                                 : ui.colors().start;
    const Color ink = !isEndpoint && fill.isLight() ? rgb(0x14171D) : rgb(0xF2F4F8);
    const bool showsNumbers = ui.view.showLabels && size >= least.f;
    // The numbers cover the lines that cross them, and a level's art only on the path.
    if (showsNumbers)
        drawNumbers(pen, cell, info, fitsGAndH, ink,
                    isOnPath || !ui.scene().art.bitmap ? fill : Color{});

    const bool showsArrows = ui.view.showArrows && size >= least.arrows;
    if (!showsArrows || !info.parent || isEndpoint || isOnPath) return;
    if (showsNumbers && fitsGAndH && isCrowded(pen, size)) return;
    // With F alone in the cell, the arrow moves down to clear it.
    const Point shift = showsNumbers && !fitsGAndH ? Point{0, 0.17F * size} : Point{};
    const MapView& map = *pen.viewport.map;
    drawArrow(pen, pen.viewport.centerOf(cell) + shift,
              map.centerOf(*info.parent) - map.centerOf(cell), (fitsGAndH ? 0.22F : 0.32F) * size,
              ink.withAlpha(140));
}

void drawGraphCosts(const MapPen& pen) {
    constexpr std::size_t kMostCosts = 300;
    const auto edges = pen.viewport.visibleConnections(kMostCosts);
    if (edges.size() == kMostCosts) return;
    for (const Connection& edge : edges) {
        const Point from = pen.viewport.centerOf(edge.from);
        const Point along = pen.viewport.centerOf(edge.to) - from;
        if (along.lengthSquared() < 25 * pen.em * pen.em ||
            (pen.edges != nullptr && pen.edges->find(edge.from, edge.to) != nullptr))
            continue;
        // If the directions differ, each cost stands nearer the node that it leaves.
        const bool differ = !edge.isOneWay && edge.cost != edge.costBack;
        if (edge.cost)
            pen.tag(formatDigits(*edge.cost, 4), from + along * (differ ? 0.36F : 0.5F),
                    pen.theme.colors.dimText);
        if (differ && edge.costBack)
            pen.tag(formatDigits(*edge.costBack, 4), from + along * 0.64F,
                    pen.theme.colors.dimText);
    }
}

} // namespace

void drawCellLabels(const Ui& ui, const MapPen& pen, const CellPainter& painter,
                    const Shading& shading, std::span<const Cell> path) {
    const LeastSizes least = leastSizesOf(ui, pen);
    const bool mayFitNumbers = ui.view.showLabels && pen.cellSize() >= least.f;
    const bool mayFitArrows = ui.view.showArrows && pen.cellSize() >= least.arrows;
    if (!mayFitNumbers && !mayFitArrows) return;

    const Shape visible = pen.viewport.visibleCells();
    const CellRect bounds = boundsOf(visible);
    std::unordered_set<std::size_t> onPath;
    const auto indexOf = [&](Cell cell) {
        return indexIn(pack(cell - bounds.min), static_cast<std::size_t>(bounds.width()));
    };
    for (const Cell cell : path)
        if (bounds.contains(cell)) onPath.insert(indexOf(cell));
    for (const CellRect area : visible)
        area.forEach([&](Cell cell) {
            drawLabelsOf(cell, onPath.contains(indexOf(cell)), ui, pen, painter, shading);
        });
}

void drawGraphLabels(const Ui& ui, const MapPen& pen) {
    constexpr std::size_t kMostIds = 600;
    if (!pen.viewport.map->isGraph() || !ui.view.showLabels || pen.cellSize() < 3 * pen.em) return;
    drawGraphCosts(pen);
    const Shape nodes = pen.viewport.visibleCells();
    if (nodes.size() > kMostIds) return;
    const World names = ui.scene().world();
    for (const CellRect node : nodes) {
        const float side = pen.labelSide(node.min);
        if (side < pen.em || !hasRoom(pen.list, 400)) continue;
        const std::string id = fitText(names(node.min).substr(0, 80), 3 * side);
        pen.text(id, pen.viewport.centerOf(node.min) + Point{0, toFloat(kDiscRadius) * side + 3},
                 {0.5F, 0}, 0.8F * pen.em, ui.colors().text.withAlpha(200), false, 3 * side);
    }
}

} // namespace pathscope::detail
