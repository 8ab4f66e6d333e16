#pragma once

#include "pathscope/search/search.hpp"

#include <span>
#include <string_view>

namespace pathscope {

/// The short way in for a game: prepare a map once, then ask for paths. Cells in and out are
/// numbered from `options.origin`. Use one for each thread.
class Pathfinder {
public:
    /// The map as readTextMap takes it.
    static Result<Pathfinder> fromText(std::string_view text, const SearchOptions& options = {});
    /// The rows one after another, top row first. 0 is a wall and any other number a terrain cost.
    static Result<Pathfinder> fromNumbers(int width, int height, std::span<const int> numbers,
                                          const SearchOptions& options = {});
    static Result<Pathfinder> fromGrid(Grid grid, const SearchOptions& options = {});

    SearchResult findPath(Cell start, Cell goal);

    /// Changes some cells, such as those of a door, as PreparedMap::update describes. After an
    /// error the cells are as they were.
    Result<void> set(std::span<const Cell> cells, Terrain terrain);
    Result<void> set(Cell cell, Terrain terrain) { return set({&cell, 1}, terrain); }

private:
    Pathfinder(Grid grid, PreparedMap map, Coordinates coordinates)
        : grid_(std::move(grid)), map_(std::move(map)), coordinates_(coordinates) {}

    Grid grid_;
    PreparedMap map_;
    Coordinates coordinates_;
    Search search_;
};

} // namespace pathscope
