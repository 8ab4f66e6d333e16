#pragma once

#include "pathscope/base/result.hpp"
#include "pathscope/search/detail/spaces/space.hpp"
#include "pathscope/search/options.hpp"
#include <optional>
#include <span>
#include <vector>

namespace pathscope::detail {

/// An edge whose ends have been found on the map, in grid coordinates.
struct PlacedEdge {
    Cell from;
    Cell to;
    std::optional<double> cost;
};

/// Finds the ends of the options' edges, which keep their order. An error names the edge: an
/// unknown id, a cell off the map, a cost out of range, or a blocked step that never existed.
Result<std::vector<PlacedEdge>> placeEdges(const GridData& grid, const SearchOptions& options);

/// For edges as they are typed or read. It also refuses an edge into or out of a wall, which a
/// search takes for closed so that a wall can be painted over it.
Result<void> checkEdges(const GridData& grid, const SearchOptions& options);

/// The direction of a step between two neighbors, whatever walls and edges there are. Other cells,
/// and the nodes of a graph, have none.
Heading headingBetween(const GridData& grid, const SearchOptions& options, Cell from, Cell to);

/// Counts the changes of direction as a turn cost does. On a graph, it counts the bends.
std::size_t countTurns(const GridData& grid, const SearchOptions& options,
                       std::span<const Cell> path);

} // namespace pathscope::detail
