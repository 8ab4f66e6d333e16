#include "pathscope/overlay/detail/session/unit_marks.hpp"

#include "pathscope/analysis/detail/session/replay.hpp"
#include "pathscope/analysis/detail/session/session_errors.hpp"
#include "pathscope/overlay/detail/canvas/cell_shapes.hpp"
#include "pathscope/overlay/detail/widgets/imgui_compat.hpp"
#include "pathscope/overlay/detail/widgets/text_layout.hpp"
#include "pathscope/workbench/detail/session/shortest_route.hpp"
#include <algorithm>
#include <cfloat>
#include <cmath>

namespace pathscope::detail {

namespace {

constexpr std::size_t kMostRoutesDrawn = 300;
/// With 16-bit indices, so many vertices are kept for the picked unit and the labels.
constexpr int kVerticesKeptForPicked = 6000;

std::vector<MapPoint> lineOnMap(const MapPen& pen, std::span<const GraphPoint> points) {
    std::vector<MapPoint> line;
    line.reserve(points.size());
    for (const GraphPoint point : points) line.push_back(pen.viewport.map->toMap(point));
    return line;
}

Point spotOf(const MapPen& pen, GraphPoint point) {
    return pen.viewport.toScreen(pen.viewport.map->toMap(point));
}

float unitRadius(const MapPen& pen) {
    return std::clamp(0.24F * pen.cellSize(), 0.2F * pen.em, 0.36F * pen.em);
}

void drawDashes(const MapPen& pen, std::span<const MapPoint> line, Color color) {
    const double period = 0.8 * pen.em / pen.viewport.cellSize;
    const MapBox view = pen.viewport.visibleArea().grown(period);
    // Where the next dash begins, counted from the start of the leg.
    double next = 0;
    for (std::size_t leg = 1; leg < line.size(); ++leg) {
        const MapPoint from = line[leg - 1];
        const double length = (line[leg] - from).length();
        const auto at = [&](double distance) {
            return from + (line[leg] - from) * std::clamp(distance / length, 0.0, 1.0);
        };
        for (; length > 0 && next < length; next += period) {
            if (next + 0.6 * period > 0 && view.contains(at(next)) && hasRoom(pen.list, 8))
                strokeSegment(pen.list, pen.viewport.toScreen(at(next)),
                              pen.viewport.toScreen(at(next + 0.6 * period)), color,
                              0.18F * pen.em);
            // A dash that goes around a corner is taken up again on the next leg.
            if (next + 0.6 * period > length) break;
        }
        next -= length;
    }
}

void drawOtherRoutes(const Ui& ui, const Replay& replay, const MapPen& pen) {
    const bool hasPick = replay.focus.agent || replay.focus.search;
    std::size_t drawn = 0;
    for (const UnitAtFrame& unit : replay.units) {
        if (!unit.search || unit.search == replay.focus.search || (hasPick && unit.position))
            continue;
        if (++drawn > kMostRoutesDrawn || !hasRoom(pen.list, 3 * kVerticesKeptForPicked)) return;
        pen.line(lineOnMap(pen, routeOf(replay.profile, *unit.search)),
                 unit.incident ? ui.colors().errorText.withAlpha(hasPick ? 90 : 170)
                               : ui.colors().openText.withAlpha(hasPick ? 50 : 90),
                 0.6F);
    }
}

void drawPickedRoute(Ui& ui, const Replay& replay, const MapPen& pen, std::uint32_t search) {
    const Palette& colors = ui.colors();
    const SearchRow& row = replay.profile.rows[search];
    const std::vector<GraphPoint> route = routeOf(replay.profile, search);
    const std::vector<MapPoint> line = lineOnMap(pen, route);
    pen.line(line, colors.wall.withAlpha(colors.pathEdge.a > 0 ? 255 : 120), 2.1F);
    pen.line(line, colors.path, 1.3F);
    // A route that is as short as any needs no other beside it.
    if (!row.cost || !row.shortestCost || *row.cost > 1.0001F * *row.shortestCost)
        drawDashes(pen,
                   lineOnMap(pen, ui.bench.searches().shortestRouteOf(replay.snapshot.firstNumber +
                                                                      search)),
                   colors.shortest);
    for (const bool isStart : {true, false}) {
        auto end = pointOfEnd(replay.profile, row, isStart ? row.query.start : row.query.goal);
        if (!route.empty() && pen.viewport.map->isGraph() && (isStart || row.cost))
            end = isStart ? route.front() : route.back();
        if (!end) continue;
        const Box box = Box::at(spotOf(pen, *end), {}).grown(0.42F * pen.em);
        const float rounding = isStart ? pen.em : pen.em / 8;
        pen.list.AddRectFilled(box.grown(1).min, box.grown(1).max, colors.wall, rounding);
        pen.list.AddRectFilled(box.min, box.max, isStart ? colors.start : colors.goal, rounding);
    }
}

void drawPickedWalk(const Ui& ui, const Replay& replay, const MapPen& pen) {
    constexpr std::int64_t kMostFrames = 7200;
    const std::int64_t now = replay.focus.frame;
    const std::int64_t since = replay.focus.search ? replay.profile.rows[*replay.focus.search].frame
                                                   : replay.profile.firstFrame;
    pen.line(lineOnMap(pen, walkBetween(replay.profile, replay.profile.agents[*replay.focus.agent],
                                        std::max(since, now - kMostFrames), now)),
             ui.colors().current, 0.8F);
}

void drawUnit(Ui& ui, const Replay& replay, const MapPen& pen, const UnitAtFrame& unit,
              bool isPicked) {
    const auto place = placeOf(replay.profile, unit);
    if (!place) return;
    const Point center = spotOf(pen, *place);
    if (!pen.viewport.box.grown(pen.em).contains(center)) return;
    const Palette& colors = ui.colors();
    const float radius = (isPicked ? 1.35F : 1) * unitRadius(pen);
    if (ui.probe != nullptr && unit.agent)
        ui.probe->controls["Unit/" + titleOf(replay.snapshot, unit)] =
            Box::at(center, {}).grown(radius);
    if (!isPicked && !hasRoom(pen.list, 2 * kVerticesKeptForPicked)) {
        const Box dot = Box::at(center, {}).grown(0.7F * radius);
        if (hasRoom(pen.list, kVerticesKeptForPicked))
            pen.list.AddRectFilled(dot.min, dot.max,
                                   unit.incident ? colors.errorText : colors.text);
        return;
    }
    if (constexpr std::int64_t kTrailFrames = 24;
        ui.view.session.showsTrails && unit.position && !isPicked)
        pen.line(lineOnMap(pen, walkBetween(replay.profile, replay.profile.agents[*unit.agent],
                                            replay.focus.frame - kTrailFrames, replay.focus.frame)),
                 colors.text.withAlpha(90), 0.7F);
    if (unit.position || !isPicked) {
        fillDisc(pen.list, center, radius + 1, colors.panel.withAlpha(200));
        const Color body = isPicked ? colors.current : mix(colors.text, colors.lane, 0.2F);
        fillDisc(pen.list, center, radius, unit.position ? body : colors.start);
    }
    if (unit.incident)
        pen.list.AddCircle(center, unitRadius(pen) + 0.42F * pen.em, colors.errorText, 24,
                           pen.em / 8);
}

/// About how many pixels of a line lie in a box.
float lengthWithin(Box box, std::span<const Point> line) {
    float length = 0;
    for (std::size_t leg = 1; leg < line.size(); ++leg) {
        const Point from = line[leg - 1];
        const Point way = line[leg] - from;
        // The shares of the leg at which it comes into the box and leaves it.
        float enters = 0;
        float leaves = 1;
        const auto cut = [&](float at, float along, float low, float high) {
            if (along == 0) {
                if (at < low || at > high) leaves = 0;
                return;
            }
            enters = std::max(enters, ((along > 0 ? low : high) - at) / along);
            leaves = std::min(leaves, ((along > 0 ? high : low) - at) / along);
        };
        cut(from.x, way.x, box.min.x, box.max.x);
        cut(from.y, way.y, box.min.y, box.max.y);
        if (leaves > enters) length += (leaves - enters) * std::sqrt(way.lengthSquared());
    }
    return length;
}

/// The corner of a label: near its unit, and over as little of the `avoided` line as can be.
Point placeUnitLabel(Point size, Box room, Point unit, std::span<const Point> avoided) {
    const float em = Ui::em();
    Point best;
    float least = FLT_MAX;
    for (const float gap : {0.8F * em, 2.5F * em, 5 * em})
        for (const Point side :
             {Point{1, 1}, {-1, 1}, {1, -1}, {-1, -1}, {0, 1}, {0, -1}, {1, 0}, {-1, 0}}) {
            const auto along = [gap](float at, float sign, float length, float low, float high) {
                const float start = at + sign * (gap + length / 2) - length / 2;
                return std::round(std::max(low, std::min(start, high - length)));
            };
            const Point corner{along(unit.x, side.x, size.x, room.min.x, room.max.x),
                               along(unit.y, side.y, size.y, room.min.y, room.max.y)};
            const Box plate = Box::at(corner, size).grown(em / 2);
            const float harm =
                gap / 4 + lengthWithin(plate, avoided) + (plate.contains(unit) ? 100 * em : 0);
            if (harm >= least) continue;
            least = harm;
            best = corner;
        }
    return best;
}

/// Draws a plate with a unit's name and what is wrong with it, off the `avoided` line.
void drawUnitLabel(const Ui& ui, ImDrawList& list, Box room, Point unit,
                   std::span<const Point> avoided, const std::string& title,
                   const std::string& trouble) {
    const float em = Ui::em();
    const Point padding{std::round(0.65F * em), std::round(0.35F * em)};
    const float width = std::min(20 * em, room.size().x - 2 * padding.x - em);
    pushFont(ui.theme.fonts.bold);
    const std::string name = fitText(title, width);
    Point size = textSize(name);
    ImGui::PopFont();
    pushFont(ui.theme.fonts.prose);
    const std::string lines = wrapText(trouble, width);
    if (!lines.empty()) size = {std::max(size.x, textSize(lines).x), size.y + textSize(lines).y};
    ImGui::PopFont();
    size = size + padding * 2;
    const Point corner = placeUnitLabel(size, room, unit, avoided);
    if (!hasRoom(list, 4 * static_cast<int>(name.size() + lines.size()) + 100)) return;
    list.AddRectFilled(corner, corner + size, ui.colors().panel.withAlpha(235), 0.35F * em);
    pushFont(ui.theme.fonts.bold);
    list.AddText(corner + padding, ui.colors().text, name.c_str());
    ImGui::PopFont();
    pushFont(ui.theme.fonts.prose);
    list.AddText(corner + padding + Point{0, em}, ui.colors().errorText, lines.c_str());
    ImGui::PopFont();
}

std::string troubleOf(const SessionProfile& profile, const UnitAtFrame& unit) {
    return unit.incident ? describe(profile, profile.incidents[*unit.incident]) : "";
}

void labelUnit(const Ui& ui, const Replay& replay, const MapPen& pen, const UnitAtFrame& unit) {
    const auto place = placeOf(replay.profile, unit);
    if (!place || !pen.viewport.box.contains(spotOf(pen, *place))) return;
    // The route there and the shortest one back make one line.
    std::vector<Point> avoided;
    if (unit.search) {
        for (const GraphPoint corner : routeOf(replay.profile, *unit.search))
            avoided.push_back(spotOf(pen, corner));
        const auto shortest =
            ui.bench.searches().shortestRouteOf(replay.snapshot.firstNumber + *unit.search);
        for (std::size_t left = shortest.size(); left > 0; --left)
            avoided.push_back(spotOf(pen, shortest[left - 1]));
    }
    drawUnitLabel(ui, pen.list, pen.viewport.box, spotOf(pen, *place), avoided,
                  titleOf(replay.snapshot, unit), troubleOf(replay.profile, unit));
}

} // namespace

std::optional<GraphPoint> placeOf(const SessionProfile& profile, const UnitAtFrame& unit) {
    if (unit.position || !unit.search) return unit.position;
    const SearchRow& row = profile.rows[*unit.search];
    return pointOfEnd(profile, row, row.query.start);
}

const UnitAtFrame* unitNear(const Replay& replay, const MapPen& pen, Point point, float reach) {
    const UnitAtFrame* nearest = nullptr;
    float least = reach * reach;
    for (const UnitAtFrame& unit : replay.units) {
        const auto place = placeOf(replay.profile, unit);
        if (!place) continue;
        // Of units that stand together, one with a finding is picked.
        const float distance =
            (spotOf(pen, *place) - point).lengthSquared() - (unit.incident ? pen.em : 0);
        if (distance >= least) continue;
        least = distance;
        nearest = &unit;
    }
    return nearest;
}

void drawUnitMarks(Ui& ui, const Replay& replay, const MapPen& pen, const UnitAtFrame* pointed) {
    const SessionState& state = ui.view.session;
    const auto isPicked = [&](const UnitAtFrame& unit) {
        return unit.agent ? unit.agent == replay.focus.agent : unit.search == replay.focus.search;
    };
    if (state.showsRoutes) drawOtherRoutes(ui, replay, pen);
    for (const UnitAtFrame& unit : replay.units)
        if (!isPicked(unit)) drawUnit(ui, replay, pen, unit, false);
    if (state.showsRoutes && replay.focus.search)
        drawPickedRoute(ui, replay, pen, *replay.focus.search);
    if (state.showsTrails && replay.focus.agent) drawPickedWalk(ui, replay, pen);
    drawUnit(ui, replay, pen, replay.picked, true);
    labelUnit(ui, replay, pen, replay.picked);
    if (pointed != nullptr && !isPicked(*pointed)) labelUnit(ui, replay, pen, *pointed);
}

void drawFindingsOver(const Ui& ui, ImDrawList& list, const CellToScreen& toScreen) {
    const SessionListing* listing = ui.bench.searches().listing();
    if (listing == nullptr || listing->snapshot->profile.incidents.empty()) return;
    const SessionSnapshot& snapshot = *listing->snapshot;
    const SessionProfile& profile = snapshot.profile;
    const auto map = ui.mapViewOf(profile, mapAt(profile, profile.lastFrame));
    const auto onScreen = [&](GraphPoint point) -> Point {
        const MapPoint inHost = map->toHost(map->toMap(point));
        return toScreen(toFloat(inHost.x), toFloat(inHost.y));
    };
    const Box screen{list.GetClipRectMin(), list.GetClipRectMax()};
    const Color color = ui.colors().errorText;
    // More labels would hide the game.
    int labelsLeft = 8;
    for (const UnitAtFrame& unit : snapshot.index.unitsAt(profile, profile.lastFrame)) {
        const auto place = placeOf(profile, unit);
        if (!unit.agent || !unit.incident || !place) continue;
        std::vector<Point> route;
        if (unit.search)
            for (const GraphPoint corner : routeOf(profile, *unit.search))
                route.push_back(onScreen(corner));
        for (std::size_t leg = 1; leg < route.size() && hasRoom(list, 8); ++leg)
            strokeSegment(list, route[leg - 1], route[leg], color.withAlpha(190), Ui::em() / 7);
        const Point center = onScreen(*place);
        if (!screen.contains(center) || !hasRoom(list, 100)) continue;
        list.AddCircle(center, 0.75F * Ui::em(), color, 24, Ui::em() / 7);
        if (labelsLeft-- > 0)
            drawUnitLabel(ui, list, screen, center, route, titleOf(snapshot, unit),
                          troubleOf(profile, unit));
    }
}

} // namespace pathscope::detail
