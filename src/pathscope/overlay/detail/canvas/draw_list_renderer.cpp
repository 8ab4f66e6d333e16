#include "pathscope/overlay/detail/canvas/draw_list_renderer.hpp"

#include "pathscope/overlay/detail/widgets/imgui_compat.hpp"

namespace pathscope::detail {

double DrawListRenderer::smallestTexel(Point /*paneSize*/) const {
    // The panes share one draw list. With 16-bit indices, half of it is left for labels and paths.
    const Point canvas = ImGui::GetWindowSize();
    const double rectangles = drawListsAreUnlimited() ? 150'000 : 7000;
    return std::max(1.0, std::sqrt(canvas.x * canvas.y / rectangles));
}

void DrawListRenderer::draw(ImDrawList& list, const CellFrame& frame) {
    const Viewport& view = frame.viewport;
    list.AddRectFilled(view.box.min, view.box.max, frame.backdrop);
    const int level = frame.level;
    const Cell cells = frame.picture.sizeOf(0);
    const CellRect visible = view.visibleCells().clipped({{0, 0}, cells});
    if (visible.empty()) return;
    const CellRect texels =
        CellRect::spanning({visible.min.x >> level, visible.min.y >> level},
                           {(visible.end.x - 1) >> level, (visible.end.y - 1) >> level});
    const auto colorAt = [&](Cell texel) {
        const Texel held = frame.picture.read(level, texel);
        return frame.shading.colorOf(held.fixed, held.value);
    };

    for (int y = texels.min.y; y < texels.end.y; ++y) {
        for (int x = texels.min.x; x < texels.end.x && hasRoom(list, 4);) {
            const Color color = colorAt({x, y});
            const int first = x;
            while (x < texels.end.x && colorAt({x, y}) == color) ++x;
            const Box box = view.boxOf(
                CellRect{{first << level, y << level}, {x << level, (y + 1) << level}}.clipped(
                    {{0, 0}, cells}));
            list.AddRectFilled(box.min, box.max, color);
        }
    }

    const float gap = std::round(cellGap(view.cellSize));
    if (gap == 0 || !hasRoom(list, 4 * (visible.width() + visible.height() + 2))) return;
    const Box all = view.boxOf(visible);
    for (int x = visible.min.x; x <= visible.end.x; ++x) {
        const float left = std::round(view.toScreen(x, 0).x - gap / 2);
        list.AddRectFilled({left, all.min.y}, {left + gap, all.max.y}, frame.backdrop);
    }
    for (int y = visible.min.y; y <= visible.end.y; ++y) {
        const float top = std::round(view.toScreen(0, y).y - gap / 2);
        list.AddRectFilled({all.min.x, top}, {all.max.x, top + gap}, frame.backdrop);
    }
}

} // namespace pathscope::detail
