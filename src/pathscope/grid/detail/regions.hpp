#pragma once

#include "pathscope/grid/detail/grid_data.hpp"

namespace pathscope::detail {

/// The sets of free cells that can reach one another.
struct Regions {
    static constexpr std::uint32_t kWall = 0;

    /// For each cell. Regions are numbered from 1, in reading order.
    std::vector<std::uint32_t> labels;
    /// For each label, with 0 for kWall.
    std::vector<std::uint32_t> sizes;

    std::size_t count() const { return sizes.size() - 1; }
};

Regions findRegions(const GridData& grid, const MovementRules& rules);

struct Query {
    Cell start;
    Cell goal;

    friend bool operator==(Query, Query) = default;
};

/// A long query within the largest region, for a map that names no start or goal.
Query suggestQuery(const GridData& grid, const MovementRules& rules);

} // namespace pathscope::detail
