#include "pathscope/analysis/detail/audit/symptoms/path_lines.hpp"

#include "pathscope/grid/detail/worlds/hex_geometry.hpp"
#include <algorithm>
#include <cmath>

namespace pathscope::detail {

namespace {

int nearestWhole(double value) { return static_cast<int>(std::floor(value + 0.5)); }

/// The hex nearest to a point in axial coordinates.
Cell nearestHex(double q, double r) {
    const Cell rounded{nearestWhole(q), nearestWhole(r)};
    const int sum = nearestWhole(q + r);
    const double errorQ = std::abs(rounded.x - q);
    const double errorR = std::abs(rounded.y - r);
    if (std::max(errorQ, errorR) <= std::abs(sum - q - r)) return rounded;
    return errorQ > errorR ? Cell{sum - rounded.y, rounded.y} : Cell{rounded.x, sum - rounded.x};
}

bool goesDeepIntoWall(const RecordedSearch& search, GraphPoint from, GraphPoint to) {
    constexpr double kDepth = 0.2;
    const int samples =
        1 + static_cast<int>(5 * (std::abs(to.x - from.x) + std::abs(to.y - from.y)));
    for (int sample = 0; sample <= samples; ++sample) {
        const double x = from.x + (to.x - from.x) * sample / samples;
        const double y = from.y + (to.y - from.y) * sample / samples;
        bool isDeep = true;
        CellRect::spanning(cellHolding({x - kDepth, y - kDepth}),
                           cellHolding({x + kDepth, y + kDepth}))
            .forEach([&](Cell cell) {
                isDeep = isDeep && !search.grid->isFree(search.coordinates().toGrid(cell));
            });
        if (isDeep) return true;
    }
    return false;
}

} // namespace

bool clearsWallsAsGiven(const RecordedSearch& search, Cell from, Cell to) {
    const std::vector<GraphPoint>& points = search.pointsInCells;
    if (points.empty()) return false;
    for (std::size_t index = 1; index < points.size(); ++index) {
        const Cell a = cellHolding({points[index - 1].x, points[index - 1].y});
        const Cell b = cellHolding({points[index].x, points[index].y});
        if ((a == from && b == to) || (a == to && b == from))
            return !goesDeepIntoWall(search, points[index - 1], points[index]);
    }
    // The path left out this end, which may lie anywhere in its cell.
    const auto pointIn = [&](Cell cell, Cell side) {
        for (const GraphPoint& point : {points.front(), points.back()})
            if (cellHolding({point.x, point.y}) == cell) return point;
        return GraphPoint{cell.x + 0.5 + 0.49 * side.x, cell.y + 0.5 + 0.49 * side.y};
    };
    return std::ranges::any_of(kOffsets, [&](Cell side) {
        return !goesDeepIntoWall(search, pointIn(from, side), pointIn(to, side));
    });
}

Path cellsAlongLine(HexLayout layout, Cell from, Cell to, bool leansLow) {
    const Cell first = from - hexShift(layout, from);
    const Cell along = to - hexShift(layout, to) - first;
    const int steps = layout == HexLayout::None ? std::max(std::abs(along.x), std::abs(along.y))
                                                : axialDistance(along);
    const double lean = leansLow ? -1e-6 : 1e-6;
    Path cells;
    for (int step = 1; step <= steps; ++step) {
        const double x = 1.0 * along.x * step / steps + lean;
        const double y = 1.0 * along.y * step / steps + 2 * lean;
        const Cell cell =
            first +
            (layout == HexLayout::None ? Cell{nearestWhole(x), nearestWhole(y)} : nearestHex(x, y));
        cells.push_back(cell + hexShift(layout, cell));
    }
    return cells;
}

} // namespace pathscope::detail
