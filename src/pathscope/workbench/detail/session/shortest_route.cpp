#include "pathscope/workbench/detail/session/shortest_route.hpp"

#include "pathscope/search/detail/heuristics/safe_heuristic.hpp"
#include "pathscope/search/detail/prepared.hpp"
#include "pathscope/search/detail/spaces/true_costs.hpp"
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

std::vector<GraphPoint> findShortestRoute(const SessionProfile& session, std::uint32_t search,
                                          const Grid& grid, const Progress& progress) {
    const SearchRow& row = session.rows[search];
    const World world = session.namesFor(row);
    const Query query{world.coordinates().toGrid(row.query.start),
                      world.coordinates().toGrid(row.query.goal)};
    if (!row.shortestCost || !world.contains(query.start) || !world.contains(query.goal)) return {};
    const KeepGoing unlessCanceled = [&](std::uint64_t /*cells*/) {
        return !progress.isCanceled();
    };
    const auto map = prepare(grid, worldOf(session.rules[row.rules]),
                             {.query = query, .keepGoing = unlessCanceled});
    TrueCosts truth;
    if (!map || !truth.aim((*map)->space, query)) return {};
    const auto cost = truth.settle(query.start, unlessCanceled);
    // A search with several goals, for one, has another shortest route than its query's.
    if (!cost ||
        std::abs((*map)->scale.toCost(*cost) - *row.shortestCost) > 1e-3 * *row.shortestCost)
        return {};
    std::vector<GraphPoint> corners;
    for (const Cell cell : truth.pathFrom((*map)->space->nodeAt(query.start)))
        corners.push_back(replayPointOf(world, cell));
    return corners;
}

} // namespace pathscope::detail
