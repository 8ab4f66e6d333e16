#include "pathscope/overlay/detail/canvas/edge_input.hpp"

#include "pathscope/base/detail/text.hpp"
#include "pathscope/overlay/detail/canvas/edge_sketch.hpp"
#include <algorithm>
#include <cmath>
#include <utility>
#include <vector>

namespace pathscope::detail {

namespace {

/// The two cells whose border has its middle nearest to a point, and within `reach` of it.
std::optional<Query> borderNear(const MapView& map, MapPoint point, double reach) {
    const std::optional<Cell> cell = map.pick(point);
    if (!cell) return std::nullopt;
    std::vector<MapPoint> corners;
    map.outlineOf(*cell, corners);
    std::optional<Query> nearest;
    for (std::size_t i = 0; i < corners.size(); ++i) {
        const MapSegment side{corners[i], corners[(i + 1) % corners.size()]};
        const double distance = (side.middle() - point).length() / (side.to - side.from).length();
        const std::optional<Cell> other = map.pick(side.middle() * 2 - map.centerOf(*cell));
        if (!other || distance > reach) continue;
        reach = distance;
        nearest = {*cell, *other};
    }
    return nearest;
}

std::optional<Query> connectionNear(const MapView& map, MapPoint point, double reach) {
    std::optional<Query> nearest;
    for (const Connection& edge : map.connectionsIn(MapBox::around(point).grown(reach), 5000)) {
        const double distance =
            MapSegment{map.centerOf(edge.from), map.centerOf(edge.to)}.distanceTo(point);
        if (distance > reach) continue;
        reach = distance;
        nearest = {edge.from, edge.to};
    }
    return nearest;
}

/// What the thin wall or the eraser acts on at a point. While the mouse is dragged the aim must be
/// closer, so that a stroke along a wall does not catch the borders that meet it.
std::optional<EdgeMark> edgeTargetAt(const Ui& ui, std::size_t run, const Viewport& viewport,
                                     MapPoint point, bool isDragged) {
    const double reach = (isDragged ? 0.25 : 0.6) * Ui::em() / viewport.cellSize;
    if (ui.view.edgeTool == EdgeTool::Erase) {
        const EdgeMark* mark =
            ui.edgesOf(run).markNear(point, std::max(reach, isDragged ? 0.1 : 0.25));
        return mark != nullptr ? std::optional(*mark) : std::nullopt;
    }
    const MapView& map = *viewport.map;
    const auto step = map.isGraph() ? connectionNear(map, point, reach)
                                    : borderNear(map, point, isDragged ? 0.33 : 2);
    if (!step) return std::nullopt;
    return EdgeMark{step->start, step->goal, EdgeLook::ThinWall, false, {}, {}};
}

bool joinsTwoCells(EdgeTool tool) { return tool == EdgeTool::OneWay || tool == EdgeTool::Link; }

void postEdgeEdits(Ui& ui, std::size_t run, std::vector<Query> steps) {
    if (steps.empty()) return;
    ui.post([run, steps = std::move(steps), tool = ui.view.edgeTool, cost = ui.view.linkCost,
             isTwoWay = ui.view.linksBothWays](Workbench& bench) {
        bench.editEdges(run, [&](EdgeEditor& editor) {
            for (const auto& [from, to] : steps) {
                if (tool == EdgeTool::ThinWall) editor.addThinWall(from, to);
                if (tool == EdgeTool::OneWay) editor.makeOneWay(from, to);
                if (tool == EdgeTool::Link) editor.addLink(from, to, cost);
                if (tool == EdgeTool::Link && isTwoWay) editor.addLink(to, from, cost);
                if (tool == EdgeTool::Erase) editor.erase(from, to);
            }
        });
    });
}

} // namespace

void EdgeInput::hover(Ui& ui, std::size_t run, const Viewport& viewport, MapPoint point) {
    if (joinsTwoCells(ui.view.edgeTool)) return;
    if (const auto mark = edgeTargetAt(ui, run, viewport, point, false))
        ui.view.edgePreview = {run, *mark};
}

void EdgeInput::begin(Ui& ui, std::size_t run, const Viewport& viewport, MapPoint point) {
    from_ = to_ = viewport.map->pick(point);
    last_ = point;
    if (joinsTwoCells(ui.view.edgeTool)) return;
    if (const auto mark = edgeTargetAt(ui, run, viewport, point, false))
        postEdgeEdits(ui, run, {{mark->from, mark->to}});
}

void EdgeInput::drag(Ui& ui, std::size_t run, const Viewport& viewport, MapPoint point) {
    const MapView& map = *viewport.map;
    const EdgeTool tool = ui.view.edgeTool;
    const MapPoint start = std::exchange(last_, point);
    to_ = map.pick(point);
    if (tool == EdgeTool::Link || (tool == EdgeTool::OneWay && map.isGraph())) {
        if (from_ && to_ && from_ != to_)
            ui.view.edgePreview = {run,
                                   {*from_,
                                    *to_,
                                    tool == EdgeTool::Link ? EdgeLook::Link : EdgeLook::OneWay,
                                    !ui.view.linksBothWays,
                                    {},
                                    {}}};
        return;
    }
    // The other tools act all along the way, however fast the mouse moves.
    const int samples =
        static_cast<int>(std::min(std::ceil((point - start).length() * 16), 4000.0));
    std::vector<Query> steps;
    for (int sample = 1; sample <= samples; ++sample) {
        const MapPoint at = start + (point - start) * (1.0 * sample / samples);
        if (tool == EdgeTool::OneWay) {
            const std::optional<Cell> cell = map.pick(at);
            // Grazing a cell does not count as entering it.
            if (cell == from_ || (cell && (map.centerOf(*cell) - at).length() > 0.48)) continue;
            if (cell && from_) steps.push_back({*from_, *cell});
            from_ = cell;
        } else if (const auto mark = edgeTargetAt(ui, run, viewport, at, true)) {
            steps.push_back({mark->from, mark->to});
        }
    }
    steps.erase(std::unique(steps.begin(), steps.end()), steps.end());
    postEdgeEdits(ui, run, std::move(steps));
}

void EdgeInput::end(Ui& ui, std::size_t run) {
    const Grid& grid = ui.scene().grid;
    const EdgeTool tool = ui.view.edgeTool;
    if (!joinsTwoCells(tool) || !from_ || !to_ || from_ == to_) return;
    if (tool == EdgeTool::OneWay && ui.scene().world().hasGrid()) return;
    if (!grid.isFree(*from_) || !grid.isFree(*to_))
        return ui.view.showNote("A link cannot start or end in a wall.");
    if (tool == EdgeTool::OneWay && ui.edgesOf(run).find(*from_, *to_) == nullptr &&
        !isUsualStep(grid.data(), ui.bench.runs()[run].options(), *from_, *to_))
        return ui.view.showNote(concat("No edge leads from ", ui.nameOf(*from_), " to ",
                                       ui.nameOf(*to_), ". \"Add or reprice\" makes one."));
    postEdgeEdits(ui, run, {{*from_, *to_}});
}

} // namespace pathscope::detail
