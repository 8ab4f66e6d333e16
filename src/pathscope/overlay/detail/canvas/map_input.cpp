#include "pathscope/overlay/detail/canvas/map_input.hpp"

#include "pathscope/search/detail/heuristics/landmarks.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace pathscope::detail {
namespace {

/// The terrain that the chosen tool paints.
Terrain brushTerrain(const ViewState& view) {
    if (view.tool == Tool::Wall) return Terrain::wall();
    return view.tool == Tool::Ground ? Terrain::withCost(view.brushCost).value_or(Terrain{})
                                     : Terrain{};
}

void postPaint(Ui& ui, Shape cells) {
    if (cells.empty()) return;
    ui.post([cells = std::move(cells), terrain = brushTerrain(ui.view)](Workbench& bench) {
        bench.paint(cells, terrain);
    });
}

} // namespace

MapInput::MousePosition MapInput::mouseIn(const Viewport& viewport) {
    const Point mouse = ImGui::GetIO().MousePos;
    return {mouse, viewport.toMap(mouse), viewport.pick(mouse)};
}

MapInput::Drag MapInput::markerAt(const Ui& ui, const Viewport& viewport,
                                  const MousePosition& mouse) {
    // An edge may start at a marker.
    if (ui.view.tool == Tool::Edges) return Drag::None;
    // A marker is drawn larger than a tiny cell, and can be grabbed anywhere.
    const float reach = ui.reach(0.55F * Ui::em());
    const auto squaredDistance = [&](Cell cell) {
        return mouse.cell == cell ? 0 : (viewport.centerOf(cell) - mouse.onScreen).lengthSquared();
    };
    const auto isUnderMouse = [&](Cell cell) { return squaredDistance(cell) < reach * reach; };
    const Scene& scene = ui.scene();
    if (isUnderMouse(scene.goal) || isUnderMouse(scene.start))
        return squaredDistance(scene.goal) <= squaredDistance(scene.start) ? Drag::Goal
                                                                           : Drag::Start;
    const Prepared* map = ui.run().map();
    if (map == nullptr || !map->landmarks) return Drag::None;
    const std::vector<Cell> cells = map->landmarks->cellsAround(ui.scene().start);
    landmark_ = static_cast<std::size_t>(std::ranges::find_if(cells, isUnderMouse) - cells.begin());
    return landmark_ < cells.size() ? Drag::Landmark : Drag::None;
}

void MapInput::beginDrag(Ui& ui, const Viewport& viewport) {
    first_ = last_ = mouseIn(viewport);
    drag_ = ImGui::IsMouseDown(ImGuiMouseButton_Left) ? markerAt(ui, viewport, first_) : Drag::Pan;
    if (drag_ == Drag::None && ui.view.tool == Tool::Edges) {
        drag_ = Drag::Edge;
        edges_.begin(ui, run_, viewport, first_.onMap);
    }
    if (drag_ == Drag::None) drag_ = ui.view.tool == Tool::Inspect ? Drag::Pan : Drag::Paint;
    if (drag_ == Drag::Paint && ui.view.stroke == Stroke::Fill && first_.cell)
        postPaint(ui, viewport.map->cellsUnderFill(ui.scene().grid, *first_.cell));
}

void MapInput::moveMarker(Ui& ui, Cell cell) const {
    if (drag_ == Drag::Start) ui.post([cell](Workbench& bench) { bench.setStart(cell); });
    if (drag_ == Drag::Goal) ui.post([cell](Workbench& bench) { bench.setGoal(cell); });
    if (drag_ == Drag::Landmark)
        ui.post([run = ui.focus(), landmark = landmark_, cell](Workbench& bench) {
            bench.moveLandmark(run, landmark, cell);
        });
}

void MapInput::extendStroke(Ui& ui, const MapView& map, MapPoint to) const {
    ViewState& view = ui.view;
    if (view.stroke == Stroke::Brush)
        postPaint(ui, map.cellsUnderStroke(last_.onMap, to, view.brushSize));
    if (view.stroke == Stroke::Line)
        view.preview = map.cellsUnderStroke(first_.onMap, to, view.brushSize);
    if (view.stroke == Stroke::Rectangle) view.preview = map.cellsUnderRectangle(first_.onMap, to);
}

void MapInput::continueDrag(Ui& ui, const Viewport& viewport) {
    if (!ImGui::IsMousePosValid()) return;
    const MousePosition mouse = mouseIn(viewport);
    if (drag_ == Drag::Pan) {
        if (mouse.onScreen != last_.onScreen) ui.view.camera.pan(mouse.onScreen - last_.onScreen);
    } else if (drag_ == Drag::Edge) {
        edges_.drag(ui, run_, viewport, mouse.onMap);
    } else if (drag_ == Drag::Paint) {
        extendStroke(ui, *viewport.map, mouse.onMap);
    } else if (mouse.cell && mouse.cell != last_.cell && ui.scene().grid.isFree(*mouse.cell)) {
        // A marker waits at the edge of a wall, so the result stays on show while the mouse crosses
        // it.
        moveMarker(ui, *mouse.cell);
    }
    last_ = mouse;
}

void MapInput::endDrag(Ui& ui) {
    if (std::exchange(drag_, Drag::None) == Drag::Edge) edges_.end(ui, run_);
    postPaint(ui, std::exchange(ui.view.preview, {}));
    const bool wasClick = ImGui::IsMouseReleased(ImGuiMouseButton_Left) &&
                          (last_.onScreen - first_.onScreen).lengthSquared() < 16;
    if (!wasClick || ui.view.tool != Tool::Inspect) return;
    ui.view.selected = last_.cell;
    if (!ui.view.selected) return;
    ui.view.tab = Tab::OneCell;
    ui.view.showsTuning = false;
}

void MapInput::handle(Ui& ui, std::size_t run, const Viewport& viewport) {
    run_ = run;
    if (ImGui::IsItemActivated()) beginDrag(ui, viewport);
    if (ImGui::IsItemActive() || ImGui::IsItemDeactivated()) continueDrag(ui, viewport);
    if (ImGui::IsItemDeactivated()) endDrag(ui);
    if (!ImGui::IsItemHovered()) return;

    const MousePosition mouse = mouseIn(viewport);
    if (const float wheel = ImGui::GetIO().MouseWheel; wheel != 0)
        ui.view.camera.zoom(std::pow(1.25, wheel), mouse.onScreen - viewport.box.center());
    if (mouse.cell) ui.view.hovered = mouse.cell;
    if (drag_ == Drag::None && ui.view.tool == Tool::Edges)
        EdgeInput::hover(ui, run, viewport, mouse.onMap);
    if (drag_ == Drag::None && markerAt(ui, viewport, mouse) != Drag::None)
        ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
}

} // namespace pathscope::detail
