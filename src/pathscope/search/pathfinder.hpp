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

private:
    Pathfinder(PreparedMap map, Coordinates coordinates)
        : map_(std::move(map)), coordinates_(coordinates) {}

    PreparedMap map_;
    Coordinates coordinates_;
    Search search_;
};

} // namespace pathscope
