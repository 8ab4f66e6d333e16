#include "pathscope/overlay/detail/canvas/canvas.hpp"

#include "pathscope/overlay/detail/canvas/pane_marks.hpp"
#include "pathscope/overlay/detail/panels/panels.hpp"
#include "pathscope/overlay/detail/widgets/imgui_compat.hpp"

namespace pathscope::detail {

namespace {

int levelFor(const CellPicture& picture, double cellSize, double smallestTexel) {
    int level = 0;
    while (level < picture.topLevel() && std::ldexp(cellSize, level) < smallestTexel) ++level;
    return level;
}

/// Panes of one size, in as many columns as let the map be largest.
Box paneBox(Box whole, std::size_t index, std::size_t count, const Grid& grid, bool isSlide) {
    const auto sizeWith = [&](std::size_t columns) {
        const std::size_t rows = (count + columns - 1) / columns;
        return Point{std::floor(whole.size().x / toFloat(columns)),
                     std::floor(whole.size().y / toFloat(rows))};
    };
    const std::size_t columns =
        std::ranges::max({count, std::size_t{2}}, {}, [&](std::size_t tried) {
            return std::min(sizeWith(tried).x / toFloat(grid.width()),
                            (sizeWith(tried).y - 3 * Ui::em()) / toFloat(grid.height()));
        });
    const Point size = sizeWith(columns);
    const std::size_t row = index / columns;
    // On a slide, a title stays close above its map.
    const float spare =
        isSlide ? std::max(0.0F, size.y - size.x * toFloat(grid.height()) / toFloat(grid.width()) -
                                     5 * Ui::em())
                : 0;
    return Box::at(whole.min + Point{toFloat(index % columns) * size.x,
                                     toFloat(row) * size.y + std::floor(spare / 2)},
                   {size.x, size.y - std::floor(spare)});
}

/// A name and the figures of the race, in large type. Returns their height.
float drawSlidePaneTitle(Ui& ui, Box pane, std::size_t index) {
    float top = 0;
    const float room = pane.size().x - Ui::em();
    pushFont(ui.theme.fonts.caption);
    const float line = std::round(1.15F * Ui::em());
    const bool figuresFit = textSize("0,000 expanded  ·  cost 000").x <= room;
    ImGui::PopFont();
    const auto centered = [&](const std::string& text, Color color, ImFont* font) {
        pushFont(font);
        const std::string shown = fitText(text, room);
        ImGui::SetCursorScreenPos(
            {std::round(pane.center().x - textSize(shown).x / 2), pane.min.y + top});
        ui.text(shown, color);
        ImGui::PopFont();
        top += line;
    };
    centered(titleOf(ui.bench.runs(), index),
             index == ui.focus() ? ui.colors().goodText : ui.colors().text, ui.theme.fonts.caption);
    centered(figuresOf(ui, index), ui.colors().dimText,
             figuresFit ? ui.theme.fonts.caption : ui.theme.fonts.bold);
    return top;
}

/// Returns what is left of the pane below its title.
Box drawPaneTitle(Ui& ui, Box pane, std::size_t index) {
    float height = ImGui::GetFrameHeight();
    if (ui.view.isPresenting) {
        height = drawSlidePaneTitle(ui, pane, index);
    } else {
        const float margin = Ui::em() / 2;
        ImGui::SetCursorScreenPos(pane.min + Point{margin, 0});
        const std::string title =
            fitText(concat(Ui::runLetter(index), ":  ", titleOf(ui.bench.runs(), index)),
                    pane.size().x - 4 * margin);
        if (ui.toggle(title.c_str(),
                      "The controls and the panels speak of the chosen configuration. (V)",
                      ui.focus() == index, pane.size().x - 2 * margin))
            ui.view.focus = index;
    }
    return {pane.min + Point{0, std::min(height + 2, pane.size().y - 1)}, pane.max};
}

} // namespace

void Canvas::draw(Ui& ui, CellRenderer& renderer) {
    const Grid& grid = ui.scene().grid;
    Camera& camera = ui.view.camera;
    const Point room = ImGui::GetContentRegionAvail();
    const Box whole =
        Box::at(ImGui::GetCursorScreenPos(), {std::max(room.x, 4.0F), std::max(room.y, 4.0F)});
    const std::size_t count = ui.bench.runs().size();
    if (count > 1)
        ImGui::GetWindowDrawList()->AddRectFilled(whole.min, whole.max, ui.colors().backdrop);

    wasDrawn_ = true;
    ui.view.hovered.reset();
    std::optional<std::size_t> hoveredPane;
    std::array<Box, kMaxPanes> boxes;
    for (std::size_t index = 0; index < count; ++index) {
        ImGui::PushID(static_cast<int>(index));
        const Box box = boxes[index] =
            count > 1
                ? drawPaneTitle(ui, paneBox(whole, index, count, grid, ui.view.isPresenting), index)
                : whole;
        ImGui::SetCursorScreenPos(box.min);
        ImGui::InvisibleButton("map", box.size(),
                               ImGuiButtonFlags_MouseButtonLeft |
                                   ImGuiButtonFlags_MouseButtonRight |
                                   ImGuiButtonFlags_MouseButtonMiddle);
        if (ImGui::IsItemActivated()) ui.view.focus = index;
        if (ImGui::IsItemHovered() && !ImGui::IsItemActive()) hoveredPane = index;
        input_.handle(ui, camera.viewport(box));
        ImGui::PopID();
    }
    if (camera.fitted) camera.fit(grid.width(), grid.height(), boxes[0].size(), Ui::em());
    camera.x = std::clamp<double>(camera.x, 0, grid.width());
    camera.y = std::clamp<double>(camera.y, 0, grid.height());

    for (std::size_t index = 0; index < count; ++index)
        panes_[index].viewport = camera.viewport(boxes[index]);
    drawPanes(ui, renderer);
    if (ui.view.tool == Tool::Inspect && !ui.view.isPresenting && hoveredPane && ui.view.hovered)
        drawCellTooltip(ui, *hoveredPane, *ui.view.hovered);
    if (ui.probe != nullptr) ui.probe->controls["Map"] = viewport().boxOf(grid.data().bounds());
}

void Canvas::endFrame(Ui& ui) {
    if (std::exchange(wasDrawn_, false)) return;
    upToDate_ = true;
    ui.view.hovered.reset();
}

void Canvas::drawPanes(Ui& ui, CellRenderer& renderer) {
    const std::size_t count = ui.bench.runs().size();
    // A new range needs every value again, so it starts only when every cell that had one is
    // repainted anyway.
    const std::pair key{ui.view.coloring,
                        needsGroundTruth(ui.view.coloring) || ui.view.coloring == Coloring::Load
                            ? generationOf(ui.bench, ui.view.coloring)
                            : ui.bench.mainRun().trace().generation()};
    if (std::exchange(rangeKey_, key) != key) range_ = {};
    upToDate_ = true;
    const Deadline deadline = Deadline::in(std::chrono::milliseconds(20));
    const auto painterFor = [&](std::size_t index) {
        return CellPainter(ui.bench, index, ui.view.coloring, ui.colors(), range_,
                           index == ui.focus() && ui.part() ? ui.view.substep->opensDone : kNoOpen);
    };
    for (std::size_t index = 0; index < count; ++index)
        panes_[index].picture.update(ui.bench, painterFor(index));
    const int level = levelFor(panes_[0].picture, viewport().cellSize,
                               renderer.smallestTexel(viewport().box.size()));
    // Filtering reads one texel past the edge of a pane.
    const Cell margin{1 << level, 1 << level};
    const CellRect visible = viewport().visibleCells();
    ui.view.visibleCells = visible;
    const CellRect tiles = panes_[0].picture.tilesOver(
        level, {visible.min - margin - Cell{1, 1}, visible.end + margin + Cell{1, 1}});
    for (std::size_t index = 0; index < count; ++index) {
        panes_[index].picture.refresh(level, tiles, painterFor(index), deadline);
        upToDate_ = upToDate_ && panes_[index].picture.isUpToDate();
    }

    ImDrawList& list = *ImGui::GetWindowDrawList();
    for (std::size_t index = 0; index < count; ++index) {
        const auto& [picture, pane] = panes_[index];
        const CellPainter painter = painterFor(index);
        list.PushClipRect(pane.box.min, pane.box.max, true);
        renderer.draw(
            list, {index, picture, level, tiles, pane, painter.shading(), ui.colors().backdrop});
        drawPaneMarks(ui, index,
                      {list, pane, ui.theme, (ui.view.isPresenting ? 1.3F : 1) * Ui::em()},
                      painter);
        list.PopClipRect();
        if (index == ui.focus()) ui.view.shading = painter.shading();
    }
    for (std::size_t index = count; index < kMaxPanes; ++index) panes_[index].picture.release();
}

} // namespace pathscope::detail
