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

} // namespace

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
