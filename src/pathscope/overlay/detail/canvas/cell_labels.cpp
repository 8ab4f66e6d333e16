#include "pathscope/overlay/detail/canvas/cell_labels.hpp"

#include "pathscope/grid/detail/grid_data.hpp"
#include "pathscope/overlay/detail/widgets/imgui_compat.hpp"

namespace pathscope::detail {

namespace {

// The cell sizes, in lines of text, from which each part can be read.
constexpr float kArrowsFrom = 1.2F;
constexpr float kFFrom = 1.9F;
constexpr float kGAndHFrom = 2.9F;

std::string shortNumber(double value) {
    if (std::abs(value) >= 1e6) return formatDigits(value, 2);
    if (std::abs(value) >= 1000) return formatNumber(value, 0);
    return formatNumber(value, std::abs(value) < 10 ? 2 : 1);
}

void drawArrow(const MapPen& pen, Point center, Cell toward, float length, Color color) {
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

void drawNumbers(const MapPen& pen, Cell cell, const CellInfo& info, Color ink) {
    const float size = pen.cellSize();
    const Box box = pen.viewport.boxOf(CellRect::around(cell)).grown(-0.08F * size);
    if (size < kGAndHFrom * pen.em) {
        pen.text(shortNumber(info.f), box.min, {0, 0}, 0.75F * pen.em, ink, false, box.size().x);
        return;
    }
    const float small = std::max(0.72F * pen.em, 0.19F * size);
    const float half = 0.47F * box.size().x;
    pen.text(shortNumber(info.f), box.min, {0, 0}, std::max(0.9F * pen.em, 0.25F * size), ink, true,
             box.size().x);
    pen.text(shortNumber(info.g), {box.min.x, box.max.y}, {0, 1}, small, ink.withAlpha(210), false,
             half);
    pen.text(shortNumber(info.h), box.max, {1, 1}, small, ink.withAlpha(210), false, half);
}

} // namespace

void drawCellLabels(const Ui& ui, const MapPen& pen, const CellPainter& painter,
                    const Shading& shading, std::span<const Cell> path) {
    const float size = pen.cellSize();
    const bool numbers = ui.view.showLabels && size >= kFFrom * pen.em;
    const bool arrows = ui.view.showArrows && size >= kArrowsFrom * pen.em;
    const Scene& scene = ui.scene();
    const CellRect visible = pen.viewport.visibleCells().clipped(scene.grid.data().bounds());
    if ((!numbers && !arrows) || visible.empty()) return;

    const auto indexOf = [&](Cell cell) {
        return indexIn(pack(cell - visible.min), static_cast<std::size_t>(visible.width()));
    };
    std::vector<bool> onPath(cellCount(visible.width(), visible.height()));
    for (const Cell cell : path)
        if (visible.contains(cell)) onPath[indexOf(cell)] = true;
    // With F alone in the cell, the arrow moves down to clear it.
    const Point shift = numbers && size < kGAndHFrom * pen.em ? Point{0, 0.17F * size} : Point{};

    visible.forEach([&](Cell cell) {
        const CellInfo info = painter.inspect(cell);
        const bool isEndpoint = cell == scene.start || cell == scene.goal;
        if (info.state == CellState::Unseen || !hasRoom(pen.list, 200) ||
            (isEndpoint && size < kGAndHFrom * pen.em))
            return;
        const Texel texel = painter.paint(cell);
        const Color ink = !isEndpoint && shading.colorOf(texel.fixed, texel.value).isLight()
                              ? rgb(0x14171D)
                              : rgb(0xF2F4F8);
        if (numbers) drawNumbers(pen, cell, info, ink);
        if (arrows && info.parent && !isEndpoint && !onPath[indexOf(cell)])
            drawArrow(pen, pen.viewport.centerOf(cell) + shift, *info.parent - cell,
                      (size < kGAndHFrom * pen.em ? 0.32F : 0.22F) * size, ink.withAlpha(140));
    });
}

} // namespace pathscope::detail
