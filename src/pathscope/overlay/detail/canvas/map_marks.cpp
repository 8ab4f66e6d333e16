#include "pathscope/overlay/detail/canvas/map_marks.hpp"

#include "pathscope/overlay/detail/canvas/cell_renderer.hpp"
#include "pathscope/overlay/detail/widgets/imgui_compat.hpp"
#include "pathscope/search/detail/path_shape.hpp"

namespace pathscope::detail {

Box MapPen::markerBox(Cell cell) const {
    const float half =
        cellSize() < 0.4F * em ? 0.45F * em : cellSize() / 2 - cellGap(viewport.cellSize) / 2;
    const Point center = viewport.centerOf(cell);
    return Box{center, center}.grown(half);
}

Box MapPen::endpointBox(Cell cell) const {
    const Box box = markerBox(cell);
    return box.grown(std::max(0.0F, 0.45F * em - box.size().x / 2));
}

void MapPen::path(std::span<const Cell> cells, Color color, float weight) const {
    if (cells.size() < 2) return;
    const float thickness = weight * std::clamp(cellSize() / 9, 0.13F * em, 0.22F * em);
    const Box screen = viewport.box.grown(thickness);
    // Short pieces keep each within 16-bit indices.
    constexpr std::size_t kMostPoints = 2000;
    std::vector<ImVec2> points;
    const auto flush = [&] {
        if (points.size() > 1 && hasRoom(list, 4 * static_cast<int>(points.size())))
            strokeLine(list, points, color, thickness);
        points.clear();
    };
    // A path that fills the pane is thinned, to bound the vertices.
    const float nearest = cells.size() > 50'000 && cellSize() < 4 ? 36.0F : 2.0F;

    Point last = viewport.centerOf(cells.front());
    for (std::size_t i = 1; i < cells.size(); ++i) {
        const bool isLast = i + 1 == cells.size();
        if (!isLast && !turnsAt(cells[i - 1], cells[i], cells[i + 1])) continue;
        const Point next = viewport.centerOf(cells[i]);
        if (!isLast && (next - last).lengthSquared() < nearest) continue;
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

void MapPen::outline(Cell cell, Color color) const {
    const Box box = markerBox(cell);
    strokeRect(list, box.min, box.max, color, cellRounding(viewport.cellSize), em / 8);
}

void MapPen::endpoint(Cell cell, Color color) const {
    const Box box = endpointBox(cell);
    const float rounding =
        box.size().x > cellSize() ? box.size().x / 4 : cellRounding(viewport.cellSize);
    if (box.size().x > cellSize())
        list.AddRectFilled(box.grown(1).min, box.grown(1).max, theme.colors.wall, rounding);
    list.AddRectFilled(box.min, box.max, color, rounding);
}

void MapPen::letter(Cell cell, std::string_view content) const {
    const float side = endpointBox(cell).size().x;
    text(content, viewport.centerOf(cell), {0.5F, 0.5F}, std::max(0.85F * em, 0.36F * side),
         rgb(0xFFFFFF), true, side);
}

void MapPen::text(std::string_view content, Point position, Point anchor, float size, Color color,
                  bool bold, float maxWidth) const {
    ImFont* font = bold ? theme.fonts.bold : theme.fonts.small;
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
    // Whole sizes, because newer ImGui builds a font for each size that it is asked for.
    list.AddText(font, std::max(1.0F, std::floor(size)),
                 {std::round(position.x - extent.x * anchor.x),
                  std::round(position.y - extent.y * anchor.y)},
                 color, begin, end);
}

} // namespace pathscope::detail
