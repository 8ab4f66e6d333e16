#include "pathscope/overlay/detail/canvas/cell_shapes.hpp"

#include "pathscope/overlay/detail/widgets/imgui_compat.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace pathscope::detail {

namespace {

/// Positive if the way through the three points turns clockwise on the screen.
float bendOf(Point a, Point b, Point c) {
    return (b.x - a.x) * (c.y - b.y) - (b.y - a.y) * (c.x - b.x);
}

bool isConvexOutline(std::span<const ImVec2> corners) {
    const std::size_t count = corners.size();
    for (std::size_t i = 0; i < count; ++i) {
        const Point before = corners[i];
        const Point after = corners[(i + 2) % count];
        if (bendOf(before, corners[(i + 1) % count], after) <
            -0.02F * (after - before).lengthSquared())
            return false;
    }
    return true;
}

/// Fills a clockwise polygon by cutting off one corner after another.
void fillConcaveOutline(ImDrawList& list, std::vector<ImVec2> corners, Color color) {
    const SharpEdges sharp(list);
    for (std::size_t at = 0, misses = 0; corners.size() > 2 && misses < corners.size(); ++misses) {
        at = (at + 1) % corners.size();
        const Point a = corners[(at + corners.size() - 1) % corners.size()];
        const Point b = corners[at];
        const Point c = corners[(at + 1) % corners.size()];
        const auto isInside = [&](Point p) {
            return p != a && p != b && p != c && bendOf(a, b, p) >= 0 && bendOf(b, c, p) >= 0 &&
                   bendOf(c, a, p) >= 0;
        };
        if (bendOf(a, b, c) < 0 || std::ranges::any_of(corners, isInside)) continue;
        list.AddTriangleFilled(a, b, c, color);
        corners.erase(corners.begin() + static_cast<std::ptrdiff_t>(at));
        misses = 0;
    }
}

} // namespace

std::span<const ImVec2> CellShapes::cornersOf(Cell cell) {
    viewport_.map->outlineOf(cell, onMap_);
    const Point center = viewport_.centerOf(cell);
    // The faces of a navmesh meet, and are told apart by a line.
    const float inset = viewport_.map->isGraph() ? 0 : 0.58F * cellGap(viewport_.cellSize);
    onScreen_.clear();
    for (const MapPoint corner : onMap_) {
        const Point outward = viewport_.toScreen(corner) - center;
        const float distance = std::max(std::sqrt(outward.lengthSquared()), 1.0F);
        onScreen_.push_back(center + outward * std::max(0.0F, 1 - inset / distance));
    }
    return onScreen_;
}

bool CellShapes::fillOutline(Cell cell, Color color) {
    const std::span<const ImVec2> corners = cornersOf(cell);
    const int count = static_cast<int>(corners.size());
    if (count == 0 || !hasRoom(list_, 3 * count)) return count > 0;
    // Cutting corners off takes cubic time at worst, so a huge polygon is filled as a fan.
    constexpr int kMostConcaveCorners = 256;
    if (count > kMostConcaveCorners || isConvexOutline(corners))
        list_.AddConvexPolyFilled(corners.data(), count, color);
    else
        fillConcaveOutline(list_, onScreen_, color);
    return true;
}

void CellShapes::fillDot(Cell cell, Color color) {
    const float radius =
        std::max(1.0F, toFloat(kDiscRadius * viewport_.map->labelSide(cell) * viewport_.cellSize));
    if (hasRoom(list_, 100)) fillDisc(list_, viewport_.centerOf(cell), radius, color);
}

void fillDisc(ImDrawList& list, Point center, float radius, Color color) {
    // A tiny disc is a square, which takes the fewest vertices.
    if (radius < 2.5F)
        list.AddRectFilled(center - Point{radius, radius}, center + Point{radius, radius}, color);
    else
        list.AddCircleFilled(center, radius, color,
                             std::clamp(static_cast<int>(1.3F * radius), 8, 48));
}

void strokeSegment(ImDrawList& list, Point from, Point to, Color color, float thickness) {
    strokeLine(list, std::array<ImVec2, 2>{from, to}, color, thickness);
}

void strokeChevron(ImDrawList& list, Point center, MapPoint toward, float size, Color color,
                   float thickness) {
    if (toward.length() == 0) return;
    const MapPoint ahead = toward * (size / toward.length());
    const Point along{toFloat(ahead.x) / 2, toFloat(ahead.y) / 2};
    const Point across{-2 * along.y, 2 * along.x};
    strokeLine(
        list,
        std::array<ImVec2, 3>{center - along - across, center + along, center - along + across},
        color, thickness);
}

void fillLatticeCells(ImDrawList& list, const Viewport& viewport, const Lattice& lattice,
                      CellRect cells, Color color) {
    const auto corner = [&](Cell cell) { return viewport.toScreen(lattice.cornerOf(cell)); };
    if (lattice.isUpright()) return list.AddRectFilled(corner(cells.min), corner(cells.end), color);
    const SharpEdges sharp(list);
    list.AddQuadFilled(corner(cells.min), corner({cells.end.x, cells.min.y}), corner(cells.end),
                       corner({cells.min.x, cells.end.y}), color);
}

} // namespace pathscope::detail
