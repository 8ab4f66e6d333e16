#pragma once

#include "pathscope/analysis/detail/session/session_profile.hpp"
#include "pathscope/trace/detail/cell_size.hpp"
#include <vector>

namespace pathscope::detail {

/// The path that one search gave, as a line to measure an agent against. Its points are in the
/// trace's own numbers, divided by the width of a cell.
class RouteLine {
public:
    /// The point of the line that is nearest to some other point.
    struct Foot {
        std::size_t leg = 0;
        /// The length of the line up to there. It is below 0 for a point behind the start.
        double along = 0;
        double distance = 0;
    };

    RouteLine(const SessionProfile& session, std::uint32_t search);
    RouteLine reversed() const { return RouteLine({points_.rbegin(), points_.rend()}); }

    bool empty() const { return points_.empty(); }
    /// From here on, the line must not be empty.
    FlatPoint start() const { return points_.front(); }
    FlatPoint end() const { return points_.back(); }
    double length() const { return lengths_.back(); }
    FlatPoint pointAt(double along) const;

    Foot nearest(FlatPoint point) const { return nearestWithin(point, 0, length()); }
    /// Looks only at the legs from `firstLeg` on that begin within `reach` of the line's start.
    Foot nearestWithin(FlatPoint point, std::size_t firstLeg, double reach) const;

private:
    explicit RouteLine(std::vector<FlatPoint> points);

    std::vector<FlatPoint> points_;
    std::vector<double> lengths_;
};

constexpr FlatPoint middleOf(Cell cell) { return {cell.x + 0.5, cell.y + 0.5}; }

struct RouteCell {
    /// Counted from the top left.
    Cell cell;
    FlatPoint middle;
    double along = 0;
};

/// The cells of a search's route that were free for it, and that the game edits at some time.
std::vector<RouteCell> editedCellsOn(const SessionProfile& session, std::uint32_t search,
                                     const RouteLine& route);

} // namespace pathscope::detail
