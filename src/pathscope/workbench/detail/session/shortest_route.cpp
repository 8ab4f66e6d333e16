#include "pathscope/workbench/detail/session/shortest_route.hpp"

#include "pathscope/analysis/detail/truth/route_finder.hpp"
#include <cmath>

namespace pathscope::detail {

GraphPoint replayPointOf(const World& world, Cell cell) {
    return world.hasGrid() ? GraphPoint{cell.x + 0.5, cell.y + 0.5} : world.positionOf(cell);
}

std::optional<GraphPoint> pointOfEnd(const SessionProfile& profile, const SearchRow& row,
                                     Cell user) {
    const World world = profile.namesFor(row);
    const Cell cell = world.coordinates().toGrid(user);
    if (!world.hasGrid() && !world.contains(cell)) return std::nullopt;
    return replayPointOf(world, cell);
}

std::vector<GraphPoint> shortestRouteOfRow(const SessionProfile& session, std::uint32_t search,
                                           const Grid& grid, const Progress& progress) {
    const SearchRow& row = session.rows[search];
    const World world = session.namesFor(row);
    const Query query{world.coordinates().toGrid(row.query.start),
                      world.coordinates().toGrid(row.query.goal)};
    if (!row.shortestCost || !world.contains(query.start) || !world.contains(query.goal)) return {};
    const SearchResult route = findShortestRoute(grid, session.rules[row.rules], query, progress);
    // A search with several goals, for one, has another shortest route than its query's.
    if (!route.found() || std::abs(route.cost - *row.shortestCost) > 1e-3 * *row.shortestCost)
        return {};
    std::vector<GraphPoint> corners;
    for (const Cell cell : route.path) corners.push_back(replayPointOf(world, cell));
    return corners;
}

} // namespace pathscope::detail
