#include "pathscope/overlay/detail/canvas/map_input.hpp"

#include "pathscope/search/detail/heuristics/landmarks.hpp"

namespace pathscope::detail {

namespace {

Terrain brushOf(const ViewState& view) {
    if (view.tool == Tool::Wall) return Terrain::wall();
    return view.tool == Tool::Ground ? Terrain::withCost(view.brushCost).value_or(Terrain{})
                                     : Terrain{};
}

void postPaint(Ui& ui, Shape shape) {
    ui.post([shape = std::move(shape), terrain = brushOf(ui.view)](Workbench& bench) {
        bench.paint(shape, terrain);
    });
}

} // namespace

MapInput::Drag MapInput::markerUnderMouse(const Ui& ui, const Viewport& viewport) {
    const Point mouse = ImGui::GetIO().MousePos;
    const auto isOn = [&](Cell cell) {
        const float reach = 0.55F * Ui::em();
        return viewport.cellAt(mouse) == cell ||
               (viewport.centerOf(cell) - mouse).lengthSquared() < reach * reach;
    };
    if (isOn(ui.scene().goal)) return Drag::Goal;
    if (isOn(ui.scene().start)) return Drag::Start;
    const Prepared* map = ui.run().map();
    if (map == nullptr || !map->landmarks) return Drag::None;
    const std::vector<Cell> cells = map->landmarks->cellsAround(ui.scene().start);
    landmark_ = static_cast<std::size_t>(std::ranges::find_if(cells, isOn) - cells.begin());
    return landmark_ < cells.size() ? Drag::Landmark : Drag::None;
}

void MapInput::begin(Ui& ui, const Viewport& viewport) {
    firstMouse_ = lastMouse_ = ImGui::GetIO().MousePos;
    firstCell_ = lastCell_ = viewport.cellAt(lastMouse_);
    drag_ = ImGui::IsMouseDown(ImGuiMouseButton_Left) ? markerUnderMouse(ui, viewport) : Drag::Pan;
    if (drag_ == Drag::None) drag_ = ui.view.tool == Tool::Inspect ? Drag::Pan : Drag::Paint;
    if (drag_ == Drag::Paint && ui.view.stroke == Stroke::Fill)
        postPaint(ui, fillShape(ui.scene().grid, firstCell_));
}

void MapInput::follow(Ui& ui, const Viewport& viewport) {
    if (!ImGui::IsMousePosValid()) return;
    ViewState& view = ui.view;
    const Point mouse = ImGui::GetIO().MousePos;
    const Cell cell = viewport.cellAt(mouse);
    // Endpoints wait at the edge of a wall, so the result stays on show while they cross it.
    const bool canMoveThere = cell != lastCell_ && ui.scene().grid.isFree(cell);
    if (drag_ == Drag::Pan && mouse != lastMouse_) view.camera.pan(mouse - lastMouse_);
    if (drag_ == Drag::Start && canMoveThere)
        ui.post([cell](Workbench& bench) { bench.setStart(cell); });
    if (drag_ == Drag::Goal && canMoveThere)
        ui.post([cell](Workbench& bench) { bench.setGoal(cell); });
    if (drag_ == Drag::Landmark && canMoveThere)
        ui.post([run = ui.focus(), landmark = landmark_, cell](Workbench& bench) {
            bench.moveLandmark(run, landmark, cell);
        });
    if (drag_ == Drag::Paint && view.stroke == Stroke::Brush)
        postPaint(ui, strokeShape(lastCell_, cell, view.brushSize));
    if (drag_ == Drag::Paint && view.stroke == Stroke::Line)
        view.preview = strokeShape(firstCell_, cell, view.brushSize);
    if (drag_ == Drag::Paint && view.stroke == Stroke::Rectangle)
        view.preview = {CellRect::spanning(firstCell_, cell)};
    lastCell_ = cell;
    lastMouse_ = mouse;
}

void MapInput::end(Ui& ui) {
    drag_ = Drag::None;
    postPaint(ui, std::exchange(ui.view.preview, {}));
    const bool wasClick = ImGui::IsMouseReleased(ImGuiMouseButton_Left) &&
                          (lastMouse_ - firstMouse_).lengthSquared() < 16;
    if (!wasClick || ui.view.tool != Tool::Inspect) return;
    ui.view.selected =
        ui.scene().grid.contains(lastCell_) ? std::optional(lastCell_) : std::nullopt;
    if (!ui.view.selected) return;
    ui.view.tab = Tab::OneCell;
    ui.view.showsTuning = false;
}

void MapInput::handle(Ui& ui, const Viewport& viewport) {
    const ImGuiIO& io = ImGui::GetIO();
    if (ImGui::IsItemActivated()) begin(ui, viewport);
    if (ImGui::IsItemActive() || ImGui::IsItemDeactivated()) follow(ui, viewport);
    if (ImGui::IsItemDeactivated()) end(ui);
    if (!ImGui::IsItemHovered()) return;

    if (io.MouseWheel != 0)
        ui.view.camera.zoom(std::pow(1.25, io.MouseWheel),
                            Point(io.MousePos) - viewport.box.center());
    if (const Cell cell = viewport.cellAt(io.MousePos); ui.scene().grid.contains(cell))
        ui.view.hovered = cell;
    if (drag_ == Drag::None && markerUnderMouse(ui, viewport) != Drag::None)
        ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
}

} // namespace pathscope::detail
