#pragma once

#include "pathscope/base/detail/progress.hpp"
#include "pathscope/grid/detail/grid_data.hpp"

namespace pathscope::detail {

/// The connected components of a grid: two free cells are in one region if a path joins them.
struct Regions {
    static constexpr std::uint32_t kWall = 0;

    /// The region of each cell, or kWall. Regions are numbered from 1, in reading order.
    std::vector<std::uint32_t> labels;
    /// The number of cells in each region, by label. The entry for kWall is 0.
    std::vector<std::uint32_t> sizes;

    std::size_t count() const { return sizes.size() - 1; }
};

/// Gives up, with no labels, if `progress` is canceled.
Regions findRegions(const GridData& grid, const MovementRules& rules,
                    const Progress& progress = {});

/// A request for a path.
struct Query {
    Cell start;
    Cell goal;

    friend bool operator==(Query, Query) = default;
};

/// Picks the first and last cell of the largest region, for a map that names no start or goal.
Query suggestQuery(const GridData& grid, const MovementRules& rules);

} // namespace pathscope::detail
