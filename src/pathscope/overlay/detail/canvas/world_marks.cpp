#include "pathscope/overlay/detail/canvas/marks.hpp"

#include "pathscope/overlay/detail/canvas/map_pen.hpp"
#include "pathscope/overlay/detail/widgets/imgui_compat.hpp"

#include "pathscope/overlay/detail/canvas/cell_shapes.hpp"
#include <algorithm>
#include <array>
#include <memory>
#include <utility>
#include <vector>

namespace pathscope::detail {

void drawWorldMarks(const Ui& ui, ImDrawList& list, const CellToScreen& toScreen) {
    const Box screen{list.GetClipRectMin(), list.GetClipRectMax()};
    const std::shared_ptr<const MapView> map = ui.mapView(ui.focus());
    const auto onScreen = [&](MapPoint point) {
        const MapPoint inHost = map->toHost(point);
        return toScreen(toFloat(inHost.x), toFloat(inHost.y));
    };
    std::vector<MapPoint> outline;
    std::vector<ImVec2> corners;
    const auto fill = [&](Cell cell, Color color) {
        map->outlineOf(cell, outline);
        corners.resize(outline.size());
        std::ranges::transform(outline, corners.begin(), onScreen);
        if (corners.empty()) {
            const Point center = onScreen(map->centerOf(cell));
            if (screen.contains(center)) list.AddNgonFilled(center, Ui::em() / 4, color, 8);
        } else if (std::ranges::any_of(corners,
                                       [&](Point corner) { return screen.contains(corner); })) {
            list.AddConvexPolyFilled(corners.data(), static_cast<int>(corners.size()), color);
        }
    };

    const Run& run = ui.run();
    const Trace& trace = run.trace();
    const Step step = ui.step();

    // Antialiasing would draw a seam between the cells.
    std::optional<SharpEdges> sharp(list);
    // The newest cells come first, so that a search too large to draw whole keeps its frontier.
    constexpr OpenId kMostEvents = 100'000;
    constexpr int kVerticesKeptForPath = 20'000;
    const OpenId end = trace.opensThrough(step);
    for (OpenId id = end;
         id-- > end - std::min(end, kMostEvents) && hasRoom(list, kVerticesKeptForPath);) {
        if (trace.shownOpen(trace.cellOf(id), end) != id) continue;
        const Step closedAt = trace.retiredAt(id);
        fill(trace.cellOf(id),
             (closedAt > step
                  ? ui.colors().open
                  : ui.colors().closed.at(toFloat(closedAt) / toFloat(std::max<Step>(step, 1))))
                 .withAlpha(170));
    }
    if (hasRoom(list, 8)) {
        fill(ui.scene().start, ui.colors().start);
        fill(ui.scene().goal, ui.colors().goal);
    }
    sharp.reset();

    const bool showsResult = run.hasEnded() && step >= trace.steps();
    Path path = showsResult ? run.result().path : Path{};
    if (!showsResult && step > 0) path = trace.chainOf(trace.takenEntry(step), step, kLongestChain);
    // A host may bend its map, so only links change the line from center to center.
    const EdgeSketch& edges = ui.edgesOf(ui.focus());
    const std::vector<MapPoint> line =
        edges.has(EdgeLook::Link) ? edges.lineThrough(path) : map->MapView::lineThrough(path);
    for (std::size_t i = 1; i < line.size() && hasRoom(list, 8); ++i)
        strokeSegment(list, onScreen(line[i - 1]), onScreen(line[i]), ui.colors().path,
                      Ui::em() / 5);
}

} // namespace pathscope::detail
