#pragma once

#include "pathscope/grid/detail/regions.hpp"
#include "pathscope/grid/grid.hpp"
#include "pathscope/search/options.hpp"
#include <vector>

namespace pathscope::detail {

struct Prepared;

/// The regions whose cells can all reach one another. A one-way step may still lead out of one.
Regions findRegions(const Prepared& map, const Progress& progress = {});

/// The regions that no step joins in either direction. Where every step can be taken back, they are
/// the same.
Regions findIslands(const Prepared& map, const Progress& progress = {});

/// Marks each cell that some route from `start` reaches, by its index in the grid.
std::vector<bool> findReachable(const Prepared& map, Cell start);

/// Picks a start and a goal that a route joins, for a map that names none.
Query suggestQuery(const Grid& grid, const SearchOptions& options);

} // namespace pathscope::detail
