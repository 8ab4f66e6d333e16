#include "pathscope/search/pathfinder.hpp"

#include "pathscope/grid/text_map.hpp"
#include "pathscope/search/detail/spaces/placed_edges.hpp"

namespace pathscope {

Result<Pathfinder> Pathfinder::fromText(std::string_view text, const SearchOptions& options) {
    auto map = readTextMap(text);
    if (!map) return map.error();
    return fromGrid(std::move(map->grid), options);
}

Result<Pathfinder> Pathfinder::fromNumbers(int width, int height, std::span<const int> numbers,
                                           const SearchOptions& options) {
    auto grid = Grid::fromNumbers(width, height, numbers);
    if (!grid) return grid.error();
    return fromGrid(*std::move(grid), options);
}

// Taking the grid by value leaves the caller no way to edit it under the pathfinder.
// NOLINTNEXTLINE(performance-unnecessary-value-param)
Result<Pathfinder> Pathfinder::fromGrid(Grid grid, const SearchOptions& options) {
    if (auto valid = detail::checkEdges(grid.data(), options); !valid) return valid.error();
    auto map = PreparedMap::prepare(grid, options);
    if (!map) return map.error();
    return Pathfinder(*std::move(map), grid.data().coordinates(options.origin, options.offset));
}

SearchResult Pathfinder::findPath(Cell start, Cell goal) {
    search_.start(map_, coordinates_.toGrid(start), coordinates_.toGrid(goal));
    search_.finish();
    SearchResult result = search_.result();
    for (Cell& cell : result.path) cell = coordinates_.toUser(cell);
    return result;
}

} // namespace pathscope
