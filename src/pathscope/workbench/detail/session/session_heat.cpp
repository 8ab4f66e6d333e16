#include "pathscope/workbench/detail/session/session_heat.hpp"

#include "pathscope/analysis/detail/session/replay.hpp"
#include "pathscope/grid/detail/grid_data.hpp"
#include "pathscope/workbench/detail/scene/level_art.hpp"
#include <algorithm>
#include <cmath>

namespace pathscope::detail {

namespace {

/// Adds one to each cell that the route passes. A leg with an end off the map is left out.
void countRoute(const GridData& grid, std::span<const GraphPoint> route,
                std::vector<std::uint32_t>& counts) {
    std::optional<Cell> last;
    for (std::size_t leg = 1; leg < route.size(); ++leg) {
        const FlatPoint from{route[leg - 1].x, route[leg - 1].y};
        const FlatPoint along = FlatPoint{route[leg].x, route[leg].y} - from;
        if (!grid.contains(cellUnder(from)) || !grid.contains(cellUnder(from + along))) continue;
        const int steps =
            static_cast<int>(std::ceil(std::max({1.0, std::abs(along.x), std::abs(along.y)})));
        for (int step = 0; step <= steps; ++step)
            if (const Cell cell = cellUnder(from + along * (1.0 * step / steps)); cell != last) {
                ++counts[grid.indexOf(cell)];
                last = cell;
            }
    }
}

} // namespace

SessionHeat::SessionHeat(const SessionProfile& session, std::span<const std::uint32_t> expansions)
    : counts(expansions.begin(), expansions.end()) {
    const Grid& level = session.maps.baseOf(session.rows.back().map);
    size = {level.width(), level.height()};
    isGraph = level.graph() != nullptr;
    counts.resize(level.data().size());
    countsRoutes = !isGraph && std::ranges::max(counts) == 0;
    for (auto end = static_cast<std::uint32_t>(session.rows.size());
         countsRoutes && end > 0 && covers(session.maps.baseOf(session.rows[end - 1].map)); --end)
        countRoute(level.data(), routeOf(session, end - 1), counts);
    most = std::ranges::max(counts);
}

} // namespace pathscope::detail
