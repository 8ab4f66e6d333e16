#include "app/check/judging/paths.hpp"

#include "pathscope/analysis/detail/truth/route_finder.hpp"
#include <algorithm>
#include <cstdlib>

namespace pathscope::app {

namespace {

std::optional<Direction> directionOfLeg(Cell from, Cell to) {
    const Cell leg = to - from;
    const int length = std::max(std::abs(leg.x), std::abs(leg.y));
    if (length == 0 || length > kMaxGridSide || leg.x % length != 0 || leg.y % length != 0)
        return std::nullopt;
    return directionOf({leg.x / length, leg.y / length});
}

} // namespace

Path everyCellOf(const Path& corners) {
    Path cells;
    for (const Cell corner : corners) {
        if (cells.empty()) cells.push_back(corner);
        if (corner == cells.back()) continue;
        const auto direction = directionOfLeg(cells.back(), corner);
        if (!direction) return {};
        while (cells.back() != corner) cells.push_back(cells.back() + offsetOf(*direction));
    }
    return cells;
}

DirectionSet directionsOf(const Path& path) {
    DirectionSet directions = 0;
    for (std::size_t i = 1; i < path.size(); ++i)
        if (const auto direction = directionOfLeg(path[i - 1], path[i]))
            directions |= bitOf(*direction);
    return directions;
}

Path shortestPathFor(const RecordedSearch& search) {
    const SearchResult result =
        findShortestRoute(*search.grid, search.options, {search.start, search.goal});
    return result.found() ? result.path : Path{};
}

} // namespace pathscope::app
