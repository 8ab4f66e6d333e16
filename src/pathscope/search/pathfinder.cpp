#include "pathscope/search/pathfinder.hpp"

#include "pathscope/base/detail/text.hpp"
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
Result<Pathfinder> Pathfinder::fromGrid(Grid grid, const SearchOptions& options) {
    if (auto valid = detail::checkEdges(grid.data(), options); !valid) return valid.error();
    auto map = PreparedMap::prepare(grid, options);
    if (!map) return map.error();
    const Coordinates coordinates = grid.data().coordinates(options.origin, options.offset);
    return Pathfinder(std::move(grid), *std::move(map), coordinates);
}

Result<void> Pathfinder::set(std::span<const Cell> cells, Terrain terrain) {
    if (grid_.graph() != nullptr) return Error{"the nodes of a graph cannot be changed"};
    std::vector<std::pair<Cell, Terrain>> before;
    for (const Cell named : cells) {
        const Cell cell = coordinates_.toGrid(named);
        if (!grid_.contains(cell))
            return Error{detail::concat("the cell ", named.x, ',', named.y, " is outside the map")};
        before.emplace_back(cell, grid_.at(cell));
    }
    for (const auto& [cell, old] : before) grid_.set(cell, terrain);
    if (map_.isCurrent()) return {};
    Result<void> updated = map_.update(grid_);
    if (updated) return {};
    for (const auto& [cell, old] : before) grid_.set(cell, old);
    const Result<void> restored = map_.update(grid_);
    return restored ? updated : restored;
}

SearchResult Pathfinder::findPath(Cell start, Cell goal) {
    search_.start(map_, coordinates_.toGrid(start), coordinates_.toGrid(goal));
    search_.finish();
    SearchResult result = search_.result();
    for (Cell& cell : result.path) cell = coordinates_.toUser(cell);
    return result;
}

} // namespace pathscope
