#include "pathscope/overlay/detail/session/replay_camera.hpp"

#include "pathscope/analysis/detail/session/replay.hpp"
#include "pathscope/overlay/detail/session/unit_marks.hpp"
#include "pathscope/workbench/detail/session/shortest_route.hpp"
#include <algorithm>
#include <cmath>
#include <utility>

namespace pathscope::detail {

namespace {

/// The part of the map that holds the points, of which there must be some.
MapBox areaAround(const MapView& map, std::span<const GraphPoint> points) {
    const auto onMap = [&](GraphPoint point) {
        const MapPoint at = map.toMap(point);
        return MapBox::around(
            {std::clamp(at.x, 0.0, map.extent().x), std::clamp(at.y, 0.0, map.extent().y)});
    };
    MapBox area = onMap(points.front());
    for (const GraphPoint point : points) area = area.joined(onMap(point));
    return area;
}

/// Adds enough of the map around an area to tell where it is. The edges move in steps, so that a
/// session that is still growing seldom moves the camera.
MapBox withSurroundings(MapBox area, MapPoint extent) {
    constexpr double kLeastSide = 16;
    const MapPoint size = area.max - area.min;
    const double step =
        std::exp2(std::floor(std::log2(std::max({size.x, size.y, kLeastSide}) / 8)));
    const auto widen = [step](double& low, double& high, double limit) {
        const double margin = std::max(step / 2, (kLeastSide - (high - low)) / 2);
        low = std::max(0.0, step * std::floor((low - margin) / step));
        high =
            std::min(limit, std::max(low + kLeastSide, step * std::ceil((high + margin) / step)));
        low = std::max(0.0, std::min(low, high - kLeastSide));
    };
    widen(area.min.x, area.max.x, extent.x);
    widen(area.min.y, area.max.y, extent.y);
    return area;
}

void fitCameraTo(Camera& camera, MapBox area, Box pane) {
    camera.fit(area.max - area.min, pane.size() + Point{1.4F, 1} * Ui::em(), Ui::em());
    camera.x += area.min.x;
    camera.y += area.min.y;
}

/// Where the session happens on a level. It is empty if that is most of the map.
std::optional<MapBox> playedArea(const Replay& replay, const MapView& map, std::uint32_t level) {
    const auto bounds = replay.snapshot.index.boundsOf(level);
    if (!bounds) return std::nullopt;
    std::vector<GraphPoint> corners;
    for (const double x : {bounds->low.x, bounds->high.x})
        for (const double y : {bounds->low.y, bounds->high.y})
            for (const double z : {bounds->low.z, bounds->high.z}) corners.push_back({x, y, z});
    const MapBox area = withSurroundings(areaAround(map, corners), map.extent());
    const MapPoint size = area.max - area.min;
    if (size.x > 0.7 * map.extent().x && size.y > 0.7 * map.extent().y) return std::nullopt;
    return area;
}

/// Shows the picked unit, its route and the shortest, unless they can be read already.
void frameFocus(Camera& camera, const Replay& replay, std::span<const GraphPoint> shortest,
                const std::shared_ptr<const MapView>& map, Box pane) {
    std::vector<GraphPoint> points(shortest.begin(), shortest.end());
    if (const auto place = placeOf(replay.profile, replay.picked)) points.push_back(*place);
    if (const auto search = replay.focus.search) {
        const std::vector<GraphPoint> route = routeOf(replay.profile, *search);
        points.insert(points.end(), route.begin(), route.end());
        const SearchRow& row = replay.profile.rows[*search];
        if (const auto goal = pointOfEnd(replay.profile, row, row.query.goal))
            points.push_back(*goal);
    }
    if (points.empty()) return;
    const MapBox area = areaAround(*map, points);
    Camera framed;
    fitCameraTo(framed, withSurroundings(area, map->extent()), pane);
    framed.fitted = false;
    const MapBox view = camera.viewport(map, pane.grown(1)).visibleArea();
    if (!view.contains(area.min) || !view.contains(area.max) ||
        camera.cellSize < std::min(framed.cellSize / 2, 0.4 * Ui::em()))
        camera = framed;
}

} // namespace

void ReplayCamera::move(Ui& ui, const Replay& replay, const std::shared_ptr<const MapView>& map,
                        std::uint32_t level, Box pane) {
    const ImGuiIO& io = ImGui::GetIO();
    SessionState& state = ui.view.session;
    Camera& camera = state.camera;
    if (ImGui::IsItemActive() && Point(io.MouseDelta) != Point{} &&
        (!io.MouseDown[ImGuiMouseButton_Left] || ImGui::IsMouseDragging(ImGuiMouseButton_Left)))
        camera.pan(io.MouseDelta);
    if (ImGui::IsItemHovered() && io.MouseWheel != 0)
        camera.zoom(std::pow(1.25, io.MouseWheel), Point(io.MousePos) - pane.center());
    if (camera.fitted) {
        const auto area = playedArea(replay, *map, level);
        state.fitsPartOfMap = area.has_value();
        fitCameraTo(camera, area.value_or(MapBox{{}, map->extent()}), pane);
    }
    if (const auto place = placeOf(replay.profile, replay.picked);
        std::exchange(state.revealsFocus, false) && place && !camera.fitted &&
        !camera.viewport(map, pane).visibleArea().contains(map->toMap(*place)))
        camera.centerOn(map->toMap(*place));

    std::optional<std::uint64_t> search;
    std::span<const GraphPoint> shortest;
    if (replay.focus.search) {
        search = replay.snapshot.firstNumber + *replay.focus.search;
        shortest = ui.bench.searches().shortestRouteOf(*search);
    }
    if (awaited_ != search) awaited_.reset();
    if (std::exchange(state.framesFocus, false) || (awaited_ && !shortest.empty())) {
        frameFocus(camera, replay, shortest, map, pane);
        awaited_ = shortest.empty() ? search : std::nullopt;
    }
    camera.keepWithin(map->extent());
}

} // namespace pathscope::detail
