#include "pathscope/overlay/detail/canvas/hex_view.hpp"

#include "pathscope/search/options.hpp"
#include <algorithm>
#include <cmath>
#include <map>
#include <numbers>

namespace pathscope::detail {

namespace {

/// The distance between two lines of hexes, and from a hex's center to a corner.
constexpr double kHexLineStep = std::numbers::sqrt3 / 2;
constexpr double kHexRadius = std::numbers::inv_sqrt3;

/// The limit is beyond the largest map, and keeps a stroke short when the pointer is far away.
int hexIndexAt(double position) {
    constexpr double kLimit = 20'000;
    return static_cast<int>(std::clamp(std::floor(position), -kLimit, kLimit));
}

HexLines linesOf(const HexGeometry& geometry) {
    if (geometry.layout == HexLayout::Axial) return {};
    const bool areColumns = isFlatTopped(geometry.layout);
    const Cell first = geometry.coordinates.toUser({0, 0});
    const bool isOdd = ((areColumns ? first.x : first.y) & 1) != 0;
    const bool isShifted =
        isOdd == (geometry.layout == HexLayout::OddR || geometry.layout == HexLayout::OddQ);
    const bool shiftsUp = areColumns && geometry.coordinates.origin == Origin::BottomLeft;
    return {areColumns, isShifted != shiftsUp ? 0.25 : -0.25};
}

} // namespace

HexView::HexView(const MapSource& source)
    : bounds_{{0, 0}, {source.grid.width(), source.grid.height()}},
      geometry_{source.options.movement.hex, source.coordinates}, lines_(linesOf(geometry_)) {
    const double width = bounds_.width();
    const double height = bounds_.height();
    constexpr double kTip = kHexRadius - kHexLineStep / 2;
    if (lines_.areColumns) {
        lattice_ = {{kTip, 0.25}, {kHexLineStep, 0}, {0, 1}};
        extent_ = {width * kHexLineStep + 2 * kTip, height + 0.5};
        return;
    }
    lattice_ = {{0.25, kTip}, {1, 0}, {0, kHexLineStep}};
    extent_ = {width + 0.5, height * kHexLineStep + 2 * kTip};
    if (geometry_.layout != HexLayout::Axial) return;
    const bool leansRight = source.coordinates.origin == Origin::BottomLeft;
    lattice_.rowStep.x = leansRight ? -0.5 : 0.5;
    lattice_.origin.x = (leansRight ? height / 2 : 0) - 0.25;
    extent_.x = width + (height - 1) / 2;
}

MapPoint HexView::toHost(MapPoint point) const {
    MapPoint inCells = lattice_.columnsAndRowsIn(point - lattice_.origin);
    if (geometry_.coordinates.origin == Origin::BottomLeft)
        inCells.y = bounds_.height() - inCells.y;
    // For a host, the lines that are not shifted lie where squares would.
    const double shift = std::abs(lines_.stagger);
    return inCells + Lattice{}.cornerOf(geometry_.coordinates.offset) +
           (lines_.areColumns ? MapPoint{0, shift} : MapPoint{shift, 0});
}

MapPoint HexView::toMap(GraphPoint point) const {
    // Between the middles of two lines, the shift goes evenly from that of one to the other's.
    const double line = (lines_.areColumns ? point.x : point.y) - 0.5;
    const double fromEven = std::abs(line - 2 * std::round(line / 2));
    return lattice_.origin + lattice_.columnStep * point.x + lattice_.rowStep * point.y +
           lines_.shiftOf({0, 0}) * (1 - 2 * fromEven);
}

MapPoint HexView::centerOf(Cell cell) const {
    return lattice_.cornerOf(cell) + (lattice_.columnStep + lattice_.rowStep) * 0.5 +
           lines_.shiftOf(cell);
}

void HexView::outlineOf(Cell cell, std::vector<MapPoint>& corners) const {
    constexpr double kHalf = kHexRadius / 2;
    corners = {{0, -kHexRadius}, {0.5, -kHalf}, {0.5, kHalf},
               {0, kHexRadius},  {-0.5, kHalf}, {-0.5, -kHalf}};
    const MapPoint center = centerOf(cell);
    for (MapPoint& corner : corners)
        corner = center + (lines_.areColumns ? corner.turned() : corner);
}

Cell HexView::hexAt(MapPoint point) const {
    const MapPoint inCells = lattice_.columnsAndRowsIn(point - lattice_.origin);
    const Cell guess{hexIndexAt(inCells.x), hexIndexAt(inCells.y)};
    Cell nearest = guess;
    CellRect{guess - Cell{1, 1}, guess + Cell{2, 2}}.forEach([&](Cell cell) {
        if ((centerOf(cell) - point).length() < (centerOf(nearest) - point).length())
            nearest = cell;
    });
    return nearest;
}

std::optional<Cell> HexView::pick(MapPoint point) const {
    const Cell cell = hexAt(point);
    return bounds_.contains(cell) ? std::optional(cell) : std::nullopt;
}

Shape HexView::cellsIn(MapBox box) const {
    CellRect cells;
    for (const MapPoint corner :
         {box.min, box.max, MapPoint{box.min.x, box.max.y}, MapPoint{box.max.x, box.min.y}}) {
        const Cell cell = hexAt(corner);
        cells = cells.joined({cell - Cell{1, 1}, cell + Cell{2, 2}});
    }
    cells = cells.clipped(bounds_);
    return cells.empty() ? Shape{} : Shape{cells};
}

Shape HexView::cellsUnderStroke(MapPoint from, MapPoint to, int size) const {
    const Cell first = hexAt(from);
    const Cell last = hexAt(to);
    const int steps = geometry_.distance(first, last);
    const int radius = size / 2;
    // The brush is a hexagon of hexes, and sweeps one run of cells in each line.
    std::map<int, CellRect> runs;
    for (int step = 0; step <= steps; ++step) {
        // The nudge keeps a line that follows a border to one side of it.
        const MapPoint point =
            centerOf(first) + MapPoint{1e-6, 2e-6} +
            (centerOf(last) - centerOf(first)) * (step / std::max(1.0, 1.0 * steps));
        const Cell middle = geometry_.axialOf(hexAt(point));
        for (int line = -radius; line <= radius; ++line) {
            for (const int along :
                 {std::max(-radius, -line - radius), std::min(radius, radius - line)}) {
                const Cell cell = geometry_.cellAt(
                    middle + (lines_.areColumns ? Cell{line, along} : Cell{along, line}));
                CellRect& run = runs[lines_.areColumns ? cell.x : cell.y];
                run = run.joined(CellRect::around(cell));
            }
        }
    }
    Shape shape;
    for (const auto& [line, run] : runs) shape.push_back(run);
    return shape;
}

Shape HexView::cellsUnderRectangle(MapPoint from, MapPoint to) const {
    return {CellRect::spanning(hexAt(from), hexAt(to))};
}

Shape HexView::cellsUnderFill(const Grid& grid, Cell seed) const {
    return fillShape(grid, seed, [this](Cell a, Cell b) { return geometry_.distance(a, b) == 1; });
}

std::optional<Lattice> HexView::latticeAt(double cellSize) const {
    Lattice lattice = lattice_;
    if (cellSize >= 3) lattice.hexes = lines_;
    return lattice;
}

} // namespace pathscope::detail
