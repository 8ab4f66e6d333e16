#include "pathscope/analysis/detail/agents/route_line.hpp"

#include "pathscope/analysis/detail/session/replay.hpp"
#include <algorithm>
#include <cmath>
#include <utility>

namespace pathscope::detail {

RouteLine::RouteLine(std::vector<FlatPoint> points) : points_(std::move(points)) {
    lengths_.resize(points_.size());
    for (std::size_t i = 1; i < points_.size(); ++i)
        lengths_[i] = lengths_[i - 1] + (points_[i] - points_[i - 1]).length();
}

RouteLine::RouteLine(const SessionProfile& session, std::uint32_t search)
    : RouteLine(session.routes[search]) {
    const double scale = 1 / mapAt(session, session.rows[search].frame).cell;
    for (FlatPoint& point : points_) point = point * scale;
    for (double& length : lengths_) length *= scale;
}

FlatPoint RouteLine::pointAt(double along) const {
    if (along <= 0) return start();
    if (along >= length()) return end();
    const auto next =
        static_cast<std::size_t>(std::ranges::upper_bound(lengths_, along) - lengths_.begin());
    const double share = (along - lengths_[next - 1]) / (lengths_[next] - lengths_[next - 1]);
    return points_[next - 1] + (points_[next] - points_[next - 1]) * share;
}

RouteLine::Foot RouteLine::nearestWithin(FlatPoint point, std::size_t firstLeg,
                                         double reach) const {
    Foot best{firstLeg, lengths_[firstLeg], HUGE_VAL};
    for (std::size_t leg = firstLeg; leg + 1 < points_.size() && lengths_[leg] <= reach; ++leg) {
        const double size = lengths_[leg + 1] - lengths_[leg];
        if (size <= 0) continue;
        const FlatPoint heading = (points_[leg + 1] - points_[leg]) * (1 / size);
        const double ahead = heading.dot(point - points_[leg]);
        const double onLeg = std::clamp(ahead, 0.0, size);
        const double distance = (points_[leg] + heading * onLeg - point).length();
        if (distance < best.distance)
            best = {leg, lengths_[leg] + (leg == 0 ? std::min(ahead, onLeg) : onLeg), distance};
    }
    if (std::isinf(best.distance)) best.distance = (point - points_[firstLeg]).length();
    return best;
}

std::vector<RouteCell> editedCellsOn(const SessionProfile& session, std::uint32_t search,
                                     const RouteLine& route) {
    const SearchRow& row = session.rows[search];
    std::vector<RouteCell> cells;
    const World world = session.namesFor(row);
    // A path that strays far off the map is not worth walking along.
    if (!session.maps.hasEdits() || !world.hasGrid() ||
        route.length() > 2.0 * static_cast<double>(world.placeCount()))
        return cells;
    constexpr double kStride = 0.5;
    for (std::size_t stride = 1; kStride * static_cast<double>(stride - 1) < route.length();
         ++stride) {
        const double along = kStride * static_cast<double>(stride);
        const FlatPoint point = route.pointAt(along);
        const Cell own = cellHolding(point);
        const Cell cell = world.coordinates().toGrid(own);
        // A diagonal step touches the corners of the cells beside it.
        if ((point - middleOf(own)).length() > 0.45 ||
            (!cells.empty() && cells.back().cell == cell))
            continue;
        if (session.maps.isEverEdited(row.map, cell) && !session.maps.isWall(row.map, cell))
            cells.push_back({cell, middleOf(own), along});
    }
    return cells;
}

} // namespace pathscope::detail
