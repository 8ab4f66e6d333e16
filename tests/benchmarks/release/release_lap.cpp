#include "benchmarks/release/release_lap.hpp"

#include "pathscope/search/search.hpp"

#include <memory>

namespace release_race {

std::function<Totals()> prepareLap(const Course& course) {
    std::vector<pathscope::Terrain> cells;
    cells.reserve(course.costs.size());
    for (const double cost : course.costs)
        cells.push_back(pathscope::Terrain::withCost(cost).value_or(pathscope::Terrain{}));
    pathscope::SearchOptions options;
    for (const auto& [name, value] : course.settings)
        if (!pathscope::setOption(options, name, value)) return {};
    const auto grid = pathscope::Grid::fromTerrain(course.width, course.height, std::move(cells));
    const auto map = grid ? pathscope::PreparedMap::prepare(*grid, options) : grid.error();
    if (!map) return {};
    return [prepared = *map, queries = course.queries,
            search = std::make_shared<pathscope::Search>()] {
        Totals totals;
        for (const auto& [x, y, goalX, goalY] : queries) {
            search->start(prepared, {x, y}, {goalX, goalY});
            search->finish();
            const pathscope::SearchResult result = search->result();
            totals.expanded += static_cast<double>(result.expanded);
            totals.cost += result.cost;
        }
        return totals;
    };
}

} // namespace release_race
