#include "pathscope/overlay/detail/canvas/marks.hpp"

#include "pathscope/base/detail/text.hpp"
#include "pathscope/overlay/detail/canvas/cell_shapes.hpp"
#include "pathscope/overlay/detail/widgets/imgui_compat.hpp"
#include <algorithm>
#include <cmath>
#include <string>

namespace pathscope::detail {

namespace {

void strokeCross(ImDrawList& list, Point center, float size, Color color, float thickness) {
    for (const Point arm : {Point{size, size}, Point{size, -size}})
        strokeSegment(list, center - arm, center + arm, color, thickness);
}

void drawThinWall(const MapPen& pen, MapSegment border, Color color) {
    const float thickness = std::clamp(pen.cellSize() / 7, 1.0F, 0.5F * pen.em);
    const Point from = pen.viewport.toScreen(border.from);
    const Point to = pen.viewport.toScreen(border.to);
    strokeSegment(pen.list, from, to, color, thickness);
    if (thickness < 3) return;
    for (const Point end : {from, to}) pen.list.AddCircleFilled(end, thickness / 2, color, 8);
}

void drawLinkArc(const MapPen& pen, const EdgeMark& mark, Color color) {
    const std::vector<MapPoint> arc = arcBetween(*pen.viewport.map, mark.from, mark.to);
    std::vector<ImVec2> points;
    points.reserve(arc.size());
    for (const MapPoint point : arc) points.push_back(pen.viewport.toScreen(point));
    const float thickness = std::clamp(pen.cellSize() / 14, 0.1F * pen.em, 0.16F * pen.em);
    // A closed link is dashed.
    if (!mark.isClosed) strokeLine(pen.list, points, color, thickness);
    for (std::size_t i = 0; mark.isClosed && i + 1 < points.size(); i += 2)
        strokeSegment(pen.list, points[i], points[i + 1], color, thickness);
    for (const Point end : {points.front(), points.back()})
        pen.list.AddCircleFilled(end, 2 * thickness, color, 10);
    const float size = std::min(
        0.42F * pen.em, std::sqrt((Point(points.back()) - points.front()).lengthSquared()) / 10);
    const std::size_t early = arc.size() / 4;
    const std::size_t late = arc.size() - 1 - early;
    strokeChevron(pen.list, points[late], arc[late + 1] - arc[late - 1], size, color, thickness);
    if (!mark.isOneWay)
        strokeChevron(pen.list, points[early], arc[early - 1] - arc[early + 1], size, color,
                      thickness);
}

std::string costsOf(const EdgeMark& mark) {
    const auto text = [](std::optional<double> cost) {
        return cost ? formatDigits(*cost, 4) : "usual";
    };
    if (mark.isClosed) return "closed";
    return mark.isOneWay || mark.cost == mark.costBack
               ? text(mark.cost)
               : concat(text(mark.cost), ", back ", text(mark.costBack));
}

} // namespace

Color edgeColor(const Palette& colors, EdgeLook look) {
    if (look == EdgeLook::ThinWall) return colors.text;
    if (look == EdgeLook::Blocked) return colors.errorText;
    return look == EdgeLook::OneWay ? colors.oneWay : colors.link;
}

void drawEdgeMark(const MapPen& pen, const EdgeMark& mark, Color color) {
    const MapView& map = *pen.viewport.map;
    if (!hasRoom(pen.list, 300)) return;
    if (mark.look == EdgeLook::Link) return drawLinkArc(pen, mark, color);
    const MapSegment step{map.centerOf(mark.from), map.centerOf(mark.to)};
    const Point middle = pen.viewport.toScreen(step.middle());
    const float size = std::clamp(pen.cellSize() / 5, 2.0F, 0.5F * pen.em);
    const float thickness = std::max(1.0F, size / 2.8F);
    const std::optional<MapSegment> border = borderBetween(map, mark.from, mark.to);
    if (mark.look == EdgeLook::ThinWall && border) return drawThinWall(pen, *border, color);
    if (mark.look <= EdgeLook::Blocked)
        return strokeCross(pen.list, middle, 0.8F * size, color, thickness);
    const MapSegment line = border.value_or(step);
    strokeSegment(pen.list, pen.viewport.toScreen(line.from), pen.viewport.toScreen(line.to),
                  color.withAlpha(130), std::max(1.0F, 0.7F * thickness));
    if (mark.look != EdgeLook::OneWay) return;
    strokeChevron(pen.list, middle, step.to - step.from, size + 1, pen.theme.colors.backdrop,
                  thickness + 2);
    strokeChevron(pen.list, middle, step.to - step.from, size, color, thickness);
}

void drawEdges(const MapPen& pen) {
    if (pen.edges == nullptr) return;
    constexpr std::size_t kMostMarks = 20'000;
    const Palette& colors = pen.theme.colors;
    for (const EdgeMark* mark : pen.edges->marksIn(pen.viewport.visibleArea(), kMostMarks)) {
        // Some of a 16-bit draw list is kept for the path and the labels.
        if (!hasRoom(pen.list, 8000)) return;
        drawEdgeMark(pen, *mark,
                     mark->isClosed && mark->look >= EdgeLook::OneWay
                         ? colors.dimText
                         : edgeColor(colors, mark->look));
    }
}

void drawEdgeCosts(const MapPen& pen) {
    if (pen.edges == nullptr) return;
    constexpr std::size_t kMostCosts = 200;
    std::vector<const EdgeMark*> marks = pen.edges->marksIn(pen.viewport.visibleArea(), 20'000);
    std::erase_if(marks, [](const EdgeMark* mark) { return !mark->cost && !mark->costBack; });
    if (marks.size() > kMostCosts) return;
    const MapView& map = *pen.viewport.map;
    for (const EdgeMark* mark : marks) {
        const MapSegment step{map.centerOf(mark->from), map.centerOf(mark->to)};
        if ((step.to - step.from).length() * pen.cellSize() < 1.8 * pen.em) continue;
        const std::vector<MapPoint> arc = arcBetween(map, mark->from, mark->to);
        const Point center = pen.viewport.toScreen(
            mark->look == EdgeLook::Link ? arc[arc.size() / 2] : step.middle());
        pen.tag(costsOf(*mark), center - Point{0, mark->look == EdgeLook::OneWay ? pen.em : 0},
                mark->isClosed ? pen.theme.colors.dimText : pen.theme.colors.link);
    }
}

void drawEdgeSample(ImDrawList& list, Box box, EdgeLook look, Color color) {
    const float side = box.size().y;
    const Point center = box.center();
    if (look == EdgeLook::Blocked) return strokeCross(list, center, 0.3F * side, color, side / 8);
    if (look == EdgeLook::OneWay)
        return strokeChevron(list, center, {1, 0}, 0.4F * side, color, side / 7);
    if (look != EdgeLook::Link)
        return strokeSegment(list, {center.x, box.min.y}, {center.x, box.max.y}, color,
                             side / (look == EdgeLook::ThinWall ? 4.0F : 8.0F));
    list.AddBezierQuadratic({box.min.x, center.y + side / 4}, {center.x, box.min.y - side / 4},
                            {box.max.x, center.y + side / 4}, color, side / 8);
}

} // namespace pathscope::detail
