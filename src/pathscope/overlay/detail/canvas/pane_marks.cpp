#include "pathscope/overlay/detail/canvas/marks.hpp"

#include "pathscope/overlay/detail/widgets/imgui_compat.hpp"
#include "pathscope/search/detail/heuristics/landmarks.hpp"
#include "pathscope/search/detail/spaces/legs.hpp"

namespace pathscope::detail {

namespace {

/// A chain of parents as it is walked: a jump between corners may bend on its way.
Path withBends(const Run& run, std::span<const Cell> chain) {
    if (run.options().algorithm != Algorithm::JumpPoints) return {chain.begin(), chain.end()};
    Path path;
    for (const Cell cell : chain) {
        const Cell from = path.empty() ? cell : path.back();
        if (const Cell bend = bendOfJump(from, cell, run.options().movement.moves);
            bend != from && bend != cell)
            path.push_back(bend);
        path.push_back(cell);
    }
    return path;
}

/// Draws the shortest path, the route through the selected cell, and the path to the hovered cell.
void drawOtherRoutes(Ui& ui, std::size_t run, const MapPen& pen, const CellPainter& painter,
                     bool showsResult) {
    const Diagnosis* diagnosis = ui.bench.diagnoses().diagnosis(run);
    const bool showsExcess = showsResult && !ui.withholdsResults();
    if (diagnosis != nullptr && (ui.view.showShortest || (showsExcess && diagnosis->excess() > 0)))
        pen.path(diagnosis->shortestPath, ui.colors().shortest, 1.4F);
    if (ui.view.selected && run == ui.focus() && ui.view.tab == Tab::OneCell)
        if (const Detour* detour = ui.bench.diagnoses().detour(run, *ui.view.selected))
            pen.path(detour->route, ui.colors().detour, 1.4F);
    if (ui.view.hovered && ui.view.tool == Tool::Inspect)
        pen.path(withBends(ui.bench.runs()[run],
                           painter.trace().pathTo(*ui.view.hovered, painter.step(), kLongestChain)),
                 ui.colors().current.withAlpha(170), 0.7F);
}

/// Draws a run's pulled path on a navmesh, and any shorter one through another corridor.
void drawPulledPaths(const Ui& ui, std::size_t run, const MapPen& pen) {
    const Diagnosis* diagnosis = ui.bench.diagnoses().figures(run);
    if (diagnosis == nullptr || !diagnosis->mesh) return;
    const auto draw = [&](const PulledPath& path, Color color) {
        std::vector<MapPoint> points;
        points.reserve(path.corners.size());
        for (const GraphPoint& corner : path.corners)
            points.push_back(pen.viewport.map->toMap(corner));
        pen.line(points, color);
    };
    if (diagnosis->mesh->shorter) draw(*diagnosis->mesh->shorter, ui.colors().detour);
    draw(diagnosis->mesh->pulled, ui.colors().smoothed);
}

/// Draws the latest jumps, each from the cell that it left to the cell that it opened.
void drawJumps(const Ui& ui, const MapPen& pen, const Run& run, Step step) {
    constexpr OpenId kMostJumps = 3000;
    const Trace& trace = run.trace();
    const OpenId end = trace.opensThrough(step);
    for (OpenId id = end - std::min(end, kMostJumps); id < end; ++id) {
        const Visit visit = trace.visit(id);
        if (!visit.parent) continue;
        const bool isLatest = visit.step == step;
        pen.path(withBends(run, std::array{*visit.parent, visit.cell}),
                 isLatest ? ui.colors().current : ui.colors().goodText.withAlpha(150),
                 isLatest ? 0.7F : 0.45F);
    }
}

void drawLandmarks(const Ui& ui, const MapPen& pen, const Prepared* map) {
    if (map == nullptr || !map->landmarks) return;
    for (const Cell cell : map->landmarks->cellsAround(ui.scene().start)) {
        const Point center = pen.viewport.centerOf(cell);
        const float radius = std::clamp(0.4F * pen.cellSize(), 0.4F * pen.em, 0.6F * pen.em);
        pen.list.AddNgonFilled(center, radius + 1.5F, ui.colors().wall, 4);
        pen.list.AddNgonFilled(center, radius, ui.colors().detour, 4);
    }
}

/// Outlines an agent that is larger than one cell.
void drawAgent(const Ui& ui, const MapPen& pen, int size, Cell position) {
    if (size == 1) return;
    const std::optional<MapBox> area =
        pen.viewport.map->boxOf({position, position + Cell{size, size}});
    if (!area) return;
    const Box box = pen.viewport.toScreen(*area);
    strokeRect(pen.list, box.min, box.max, ui.colors().path, 0, pen.em / 10);
}

/// Tints the cells that the tool would paint.
void drawPreview(const Ui& ui, const MapPen& pen) {
    const ViewState& view = ui.view;
    const auto tint = [&](const Shape& cells) {
        for (const CellRect area : cells) pen.fill(area, ui.colors().accent.withAlpha(90));
    };
    tint(view.preview);
    if (!view.preview.empty() || !view.hovered || !paintsCells(view.tool) ||
        view.stroke > Stroke::Line)
        return;
    const MapPoint center = pen.viewport.map->centerOf(*view.hovered);
    tint(pen.viewport.map->cellsUnderStroke(center, center, view.brushSize));
}

/// An end on another layer is only a ring, so that it covers no node of this one.
void drawEndpoint(const MapPen& pen, Cell cell, Color color) {
    if (pen.viewport.shows(cell))
        pen.endpoint(cell, color);
    else
        pen.outline(cell, color);
}

void drawBreakpoints(const Ui& ui, const MapPen& pen) {
    for (const Breakpoint& breakpoint : ui.scene().breakpoints) {
        if (!breakpoint.isOnCell() || !hasRoom(pen.list, 200)) continue;
        const Box box = pen.markerBox(breakpoint.cell);
        const float radius = std::max(0.2F * pen.em, 0.1F * box.size().x);
        const Point center{box.max.x - 1.4F * radius, box.min.y + 1.4F * radius};
        pen.list.AddCircleFilled(center, radius + 1, ui.colors().current);
        pen.list.AddCircleFilled(center, radius, ui.colors().goal);
    }
}

} // namespace

void drawPaneMarks(Ui& ui, std::size_t run, const MapPen& pen, const CellPainter& painter) {
    const Scene& scene = ui.scene();
    const Run& paneRun = ui.bench.runs()[run];
    const Trace& trace = paneRun.trace();
    const Step step = painter.step();
    const bool isInsideStep = run == ui.focus() && ui.part();
    const bool showsResult =
        !isInsideStep && paneRun.hasEnded() && ui.bench.playback().cursor() >= paneRun.steps();
    const Path pathSoFar =
        !showsResult && step > 0
            ? withBends(paneRun, trace.chainOf(trace.takenEntry(step), step, kLongestChain))
            : Path{};
    const Path& path = showsResult ? paneRun.result().path : pathSoFar;

    drawEdges(pen);
    if (paneRun.options().algorithm == Algorithm::JumpPoints) drawJumps(ui, pen, paneRun, step);
    drawOtherRoutes(ui, run, pen, painter, showsResult);
    if (ui.colors().pathEdge.a > 0) pen.path(path, ui.colors().pathEdge, 1.7F);
    pen.path(path, ui.colors().path);
    if (showsResult && ui.view.showSmoothed && ui.showsSquares())
        pen.path(paneRun.smoothedPath(), ui.colors().smoothed);
    if (showsResult) drawPulledPaths(ui, run, pen);
    drawAgent(ui, pen, paneRun.options().agentSize, path.empty() ? scene.start : path.back());
    drawLandmarks(ui, pen, paneRun.map());
    drawEndpoint(pen, scene.start, ui.colors().start);
    drawEndpoint(pen, scene.goal, ui.colors().goal);
    drawCellLabels(ui, pen, painter, painter.shading(), path);
    if (pen.viewport.shows(scene.start)) pen.endpointLetter(scene.start, "S");
    if (pen.viewport.shows(scene.goal)) pen.endpointLetter(scene.goal, "G");
    drawGraphLabels(ui, pen);
    drawEdgeCosts(pen);
    if (const auto& preview = ui.view.edgePreview; preview && preview->first == run)
        drawEdgeMark(pen, preview->second,
                     ui.view.edgeTool == EdgeTool::Erase ? ui.colors().goal : ui.colors().accent);
    drawBreakpoints(ui, pen);
    drawPreview(ui, pen);
    if (!showsResult && step > 0) pen.outline(trace.takenAt(step), ui.colors().current);
    if (isInsideStep && ui.part() > 0) pen.outline(ui.view.substep->cell, ui.colors().path);
    if (ui.view.selected) pen.outline(*ui.view.selected, ui.colors().detour);
    if (ui.view.hovered && pen.cellSize() >= 4)
        pen.outline(*ui.view.hovered, ui.colors().current.withAlpha(110));
}

} // namespace pathscope::detail
