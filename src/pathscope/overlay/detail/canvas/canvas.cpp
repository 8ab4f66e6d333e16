#include "pathscope/overlay/detail/canvas/canvas.hpp"

#include "pathscope/overlay/detail/canvas/marks.hpp"
#include "pathscope/overlay/detail/canvas/pane_layout.hpp"
#include "pathscope/overlay/detail/panels/panels.hpp"

#include <algorithm>
#include <chrono>
#include <cmath>
#include <vector>

namespace pathscope::detail {
namespace {

/// The finest zoom level of the picture whose texels are large enough for the renderer.
int levelFor(const CellPicture& picture, double cellSize, double smallestTexel) {
    int level = 0;
    while (level < picture.topLevel() && std::ldexp(cellSize, level) < smallestTexel) ++level;
    return level;
}

Viewport viewportOfPane(const Ui& ui, std::size_t pane, Box box) {
    Viewport viewport = ui.view.camera.viewport(ui.mapView(pane), box);
    viewport.layers = ui.layers();
    viewport.layer = ui.shownLayer();
    return viewport;
}

void aimCamera(Ui& ui, MapPoint extent, Point pane) {
    Camera& camera = ui.view.camera;
    // A phone has no width to spare for a margin.
    const Point margin = ui.isCompact() ? Point{0.9F, 0.6F} * Ui::em() : Point{};
    if (camera.fitted) {
        camera.fit(extent, pane + margin, Ui::em());
    } else if (camera.keepsEndsInView) {
        const auto areaOf = [map = ui.mapView(0)](Cell cell) {
            return MapBox::around(map->centerOf(cell)).grown(0.5);
        };
        camera.bringIntoView(areaOf(ui.scene().start).joined(areaOf(ui.scene().goal)), pane,
                             Ui::em() / 2);
    }
    camera.keepWithin(extent);
}

} // namespace

CellFrame frameOfPane(std::size_t pane, const CellPicture& picture, const Viewport& viewport,
                      const CellRenderer& renderer) {
    // A lattice that is not of unit squares can put nearly twice as many columns in a pane.
    const Point span = viewport.box.size() * (viewport.map->boxOf({}) ? 1.0F : 2.0F);
    const std::optional<Lattice> lattice = viewport.map->latticeAt(viewport.cellSize);
    const int level =
        lattice ? levelFor(picture, viewport.cellSize, renderer.smallestTexel(span)) : 0;
    // Filtering reads one texel past the edge of a pane.
    const Cell margin{(1 << level) + 1, (1 << level) + 1};
    const CellRect visible = viewport.map->storageOf(viewport.visibleArea());
    const CellRect tiles = picture.tilesOver(level, {visible.min - margin, visible.end + margin});
    return {pane, picture, level, tiles, viewport, lattice, {}, {}};
}

/// A click can make a note, a lesson's card or a row of the legend come or go. The map then keeps
/// its place and size until the pointer has left it, so that the same cell stays under the pointer.
Box Canvas::boxOfPanes(const Ui& ui, Box region) {
    const Point room = ImGui::GetContentRegionAvail();
    const Box free =
        Box::at(ImGui::GetCursorScreenPos(), {std::max(room.x, 4.0F), std::max(room.y, 4.0F)});
    const bool isOnMap = ImGui::IsAnyMouseDown() ||
                         ImGui::IsWindowHovered(ImGuiHoveredFlags_AllowWhenBlockedByActiveItem);
    if (!held_ || !isOnMap || held_->region.min != region.min || held_->region.max != region.max ||
        held_->openedAt != ui.bench.history().openedAt()) {
        held_.reset();
        return free;
    }
    if (free.min != held_->panes.min || free.max != held_->panes.max)
        ImGui::GetWindowDrawList()->AddRectFilled(free.min, free.max, ui.colors().backdrop);
    return held_->panes;
}

void Canvas::draw(Ui& ui, CellRenderer& renderer, Box region) {
    // The panes may lay the map out differently, and the camera leaves room for each.
    MapBox maps;
    for (std::size_t index = 0; index < ui.bench.runs().size(); ++index)
        maps = maps.joined(MapBox::around(ui.mapView(index)->extent()));
    const MapPoint extent = maps.max;
    const Box whole = boxOfPanes(ui, region);
    const std::size_t count = ui.bench.runs().size();
    if (count > 1)
        ImGui::GetWindowDrawList()->AddRectFilled(whole.min, whole.max, ui.colors().backdrop);

    wasDrawn_ = true;
    ui.view.hovered = std::exchange(ui.view.hoveredInTree, {});
    ui.view.edgePreview.reset();
    std::optional<std::size_t> hoveredPane;
    std::array<Box, kMaxPanes> boxes;
    for (std::size_t index = 0; index < count; ++index) {
        ImGui::PushID(static_cast<int>(index));
        const Box box = boxes[index] =
            count > 1
                ? drawPaneDivider(ui, whole,
                                  drawPaneTitle(ui,
                                                paneBox(whole, index, count, extent,
                                                        ui.view.isPresenting || ui.isCompact()),
                                                index))
                : whole;
        ImGui::SetCursorScreenPos(box.min);
        ImGui::InvisibleButton("map", box.size(),
                               ImGuiButtonFlags_MouseButtonLeft |
                                   ImGuiButtonFlags_MouseButtonRight |
                                   ImGuiButtonFlags_MouseButtonMiddle);
        if (ImGui::IsItemActivated()) {
            ui.view.focus = index;
            ui.view.camera.keepsEndsInView = false;
            held_ = {whole, region, ui.bench.history().openedAt()};
        }
        if (ImGui::IsItemHovered() && !ImGui::IsItemActive()) hoveredPane = index;
        input_.handle(ui, index, viewportOfPane(ui, index, box));
        ImGui::PopID();
    }

    // The input may have moved the camera, so the viewports are made again for drawing.
    aimCamera(ui, extent, boxes[0].size());
    for (std::size_t index = 0; index < count; ++index)
        panes_[index].viewport = viewportOfPane(ui, index, boxes[index]);
    ui.view.visibleArea = viewport().visibleArea();

    drawPanes(ui, renderer);
    if (ui.view.tool == Tool::Inspect && !ui.view.isPresenting && !ui.isCompact() && hoveredPane &&
        ui.view.hovered)
        drawCellTooltip(ui, *hoveredPane, *ui.view.hovered);
    if (ui.probe != nullptr) ui.probe->controls["Map"] = viewport().mapBox();
}

void Canvas::endFrame(Ui& ui) {
    if (std::exchange(wasDrawn_, false)) return;
    upToDate_ = true;
    ui.view.hovered.reset();
}

void Canvas::resetStaleRange(const Ui& ui) {
    // A range is built from painted cells, so it starts again only when all of them are repainted.
    const Coloring coloring = ui.view.coloring;
    const std::pair key{coloring, needsGroundTruth(coloring) || coloring == Coloring::Load
                                      ? generationOf(ui.bench, coloring)
                                      : ui.bench.mainRun().trace().generation()};
    if (std::exchange(rangeKey_, key) != key) range_ = {};
}

void Canvas::drawPanes(Ui& ui, CellRenderer& renderer) {
    resetStaleRange(ui);
    // A panel marks a type anew in every frame in which it wants that.
    const std::optional<TypeIndex> markedType = std::exchange(ui.view.markedType, {});
    const auto painterFor = [&](std::size_t index) {
        CellPainter painter(ui.bench, index, ui.view.coloring, ui.colors(), range_,
                            index == ui.focus() && ui.part() ? ui.view.substep->opensDone
                                                             : kNoOpen);
        if (markedType && ui.scene().tiles) painter.mark(*ui.scene().tiles, *markedType);
        return painter;
    };

    // Every pane is painted before any is drawn, because painting widens the range that they share.
    upToDate_ = true;
    const Deadline deadline = Deadline::in(std::chrono::milliseconds(20));
    std::vector<CellFrame> frames;
    for (std::size_t index = 0; index < ui.bench.runs().size(); ++index) {
        auto& [picture, paneViewport] = panes_[index];
        const CellPainter painter = painterFor(index);
        picture.update(ui.bench, painter);
        frames.push_back(frameOfPane(index, picture, paneViewport, renderer));
        picture.refresh(frames.back().level, frames.back().tiles, painter, deadline);
        upToDate_ = upToDate_ && picture.isUpToDate();
    }

    ImDrawList& list = *ImGui::GetWindowDrawList();
    const float em = (ui.view.isPresenting && !ui.isCompact() ? 1.3F : 1) * Ui::em();
    for (CellFrame& frame : frames) {
        const CellPainter painter = painterFor(frame.pane);
        frame.shading = painter.shading();
        frame.backdrop = ui.colors().backdrop;
        frame.art = {ui.scene().art, ui.view.artShare, ui.colors().ground, ui.colors().wall};
        list.PushClipRect(frame.viewport.box.min, frame.viewport.box.max, true);
        renderer.draw(list, frame);
        drawPaneMarks(ui, frame.pane, {list, frame.viewport, ui.theme, em, &ui.edgesOf(frame.pane)},
                      painter);
        list.PopClipRect();
        if (frame.pane == ui.focus()) ui.view.shading = painter.shading();
    }
    for (std::size_t index = frames.size(); index < kMaxPanes; ++index)
        panes_[index].picture.release();
}

} // namespace pathscope::detail
