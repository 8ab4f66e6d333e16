#include "pathscope/overlay/detail/canvas/map_pen.hpp"

#include "pathscope/overlay/detail/canvas/cell_renderer.hpp"
#include "pathscope/overlay/detail/canvas/cell_shapes.hpp"
#include "pathscope/overlay/detail/widgets/imgui_compat.hpp"

#include "pathscope/overlay/detail/canvas/edge_sketch.hpp"
#include <algorithm>
#include <array>
#include <cmath>
#include <vector>

namespace pathscope::detail {

namespace {

/// Whether a cell's marker takes the cell's own outline. Square cells, and those too small for
/// their shape to show, get a rounded box instead.
bool markerFollowsOutline(const MapPen& pen, Cell cell) {
    const MapView& map = *pen.viewport.map;
    const MapBox area = map.areaOf(cell);
    return !map.boxOf(CellRect::around(cell)) &&
           (area.max - area.min).length() * pen.cellSize() >= 1.7 * pen.em;
}

/// The radius of the marker on a node of a graph.
float markerRadius(const MapPen& pen, Cell node, float least) {
    return std::max(least * pen.em, toFloat(kDiscRadius) * pen.labelSide(node) + 1);
}

} // namespace

Box MapPen::markerBox(Cell cell) const {
    const float side = labelSide(cell);
    const float half = side < 0.4F * em ? 0.45F * em : side / 2 - cellGap(viewport.cellSize) / 2;
    const Point center = viewport.centerOf(cell);
    return Box{center, center}.grown(half);
}

Box MapPen::endpointBox(Cell cell) const {
    const Box box = markerBox(cell);
    return box.grown(std::max(0.0F, 0.45F * em - box.size().x / 2));
}

void MapPen::path(std::span<const Cell> cells, Color color, float weight) const {
    if (cells.size() > 1)
        line(edges != nullptr ? edges->lineThrough(cells) : viewport.map->lineThrough(cells), color,
             weight);
}

void MapPen::line(std::span<const MapPoint> corners, Color color, float weight) const {
    if (corners.size() < 2) return;
    const float thickness = weight * std::clamp(cellSize() / 9, 0.13F * em, 0.22F * em);
    const Box screen = viewport.box.grown(thickness);
    // The line is drawn in pieces, so that each fits 16-bit indices.
    constexpr std::size_t kMostPoints = 2000;
    std::vector<ImVec2> points;
    const auto flush = [&] {
        if (points.size() > 1 && hasRoom(list, 4 * static_cast<int>(points.size())))
            strokeLine(list, points, color, thickness);
        points.clear();
    };
    // A path that fills the pane is thinned, to bound the vertices.
    const float leastSquaredLength = corners.size() > 50'000 && cellSize() < 4 ? 36.0F : 2.0F;

    Point last = viewport.toScreen(corners.front());
    for (std::size_t i = 1; i < corners.size(); ++i) {
        const bool isLast = i + 1 == corners.size();
        const Point next = viewport.toScreen(corners[i]);
        if (!isLast && (next - last).lengthSquared() < leastSquaredLength) continue;
        const Box span{{std::min(last.x, next.x), std::min(last.y, next.y)},
                       {std::max(last.x, next.x), std::max(last.y, next.y)}};
        if (!span.overlaps(screen) || points.size() == kMostPoints) flush();
        if (span.overlaps(screen)) {
            if (points.empty()) points.push_back(last);
            points.push_back(next);
        }
        last = next;
    }
    flush();
}

void MapPen::fill(CellRect cells, Color color) const {
    if (const std::optional<MapBox> area = viewport.map->boxOf(cells)) {
        const Box box = viewport.toScreen(*area);
        if (box.overlaps(viewport.box) && hasRoom(list, 4))
            list.AddRectFilled(box.min, box.max, color);
        return;
    }
    cells = cells.clipped(viewport.map->storageOf(viewport.visibleArea()));
    if (cells.empty()) return;
    const std::optional<Lattice> lattice = viewport.map->latticeAt(viewport.cellSize);
    if (lattice && (cellSize() < 4 || cells.width() * cells.height() > 5000)) {
        if (hasRoom(list, 4)) fillLatticeCells(list, viewport, *lattice, cells, color);
        return;
    }
    CellShapes shapes(list, viewport);
    cells.forEach([&](Cell cell) { shapes.fill(cell, color); });
}

void MapPen::outline(Cell cell, Color color) const {
    if (markerFollowsOutline(*this, cell)) {
        CellShapes shapes(list, viewport);
        const std::span<const ImVec2> corners = shapes.cornersOf(cell);
        for (std::size_t i = 0; i < corners.size(); ++i)
            strokeLine(list, std::array{corners[i], corners[(i + 1) % corners.size()]}, color,
                       em / 8);
        if (!corners.empty()) return;
    }
    if (viewport.map->isGraph())
        return list.AddCircle(viewport.centerOf(cell), markerRadius(*this, cell, 0.45F), color, 32,
                              em / 8);
    const Box box = markerBox(cell);
    strokeRect(list, box.min, box.max, color, cellRounding(viewport.cellSize), em / 8);
}

void MapPen::endpoint(Cell cell, Color color) const {
    if (viewport.map->isGraph()) {
        const float radius = markerRadius(*this, cell, 0.55F);
        fillDisc(list, viewport.centerOf(cell), radius + 1, theme.colors.backdrop);
        return fillDisc(list, viewport.centerOf(cell), radius, color);
    }
    if (markerFollowsOutline(*this, cell) && CellShapes(list, viewport).fillOutline(cell, color))
        return;
    const Box box = endpointBox(cell);
    const bool outgrowsCell = box.size().x > labelSide(cell);
    const float rounding = outgrowsCell ? box.size().x / 4 : cellRounding(viewport.cellSize);
    if (outgrowsCell)
        list.AddRectFilled(box.grown(1).min, box.grown(1).max, theme.colors.wall, rounding);
    list.AddRectFilled(box.min, box.max, color, rounding);
}

void MapPen::endpointLetter(Cell cell, std::string_view content) const {
    const float side = endpointBox(cell).size().x;
    text(content, viewport.centerOf(cell), {0.5F, 0.5F}, std::max(0.85F * em, 0.36F * side),
         rgb(0xFFFFFF), true, side);
}

void MapPen::tag(std::string_view content, Point center, Color color) const {
    if (!hasRoom(list, 200) || !viewport.box.grown(4 * em).contains(center)) return;
    const float width =
        ImGui::GetFont()
            ->CalcTextSizeA(0.8F * em, FLT_MAX, 0, content.data(), content.data() + content.size())
            .x;
    const Point half{width / 2 + 0.3F * em, 0.5F * em};
    list.AddRectFilled(center - half, center + half, theme.colors.backdrop.withAlpha(235), em / 3);
    text(content, center, {0.5F, 0.5F}, 0.8F * em, color, false, 2 * half.x);
}

void MapPen::text(std::string_view content, Point position, Point anchor, float size, Color color,
                  bool bold, float maxWidth, Color ground) const {
    ImFont* font = bold ? theme.fonts.bold : theme.fonts.footnote;
    if (font != nullptr && size > 1.3F * nativeSize(*font)) font = theme.fonts.large;
    if (font == nullptr) font = ImGui::GetFont();
    // Text is sharpest at the size at which its font was built.
    else if (std::abs(size / nativeSize(*font) - 1) < 0.12F)
        size = nativeSize(*font);

    const char* begin = content.data();
    const char* end = begin + content.size();
    Point extent = font->CalcTextSizeA(size, FLT_MAX, 0, begin, end);
    if (extent.x > maxWidth) {
        size *= maxWidth / extent.x;
        extent = extent * (maxWidth / extent.x);
    }
    const Point corner{std::round(position.x - extent.x * anchor.x),
                       std::round(position.y - extent.y * anchor.y)};
    if (ground.a > 0)
        list.AddRectFilled(corner + Point{-1, 1}, corner + extent + Point{1, -1}, ground);
    // The size is rounded, because newer ImGui builds a font for each size that it is asked for.
    list.AddText(font, std::max(1.0F, std::floor(size)), corner, color, begin, end);
}

} // namespace pathscope::detail
