#pragma once

#include "pathscope/grid/grid.hpp"
#include "pathscope/search/detail/settings.hpp"

#include <string>

namespace pathscope::detail {

/// What is being worked on.
struct Scene {
    std::string name;
    Grid grid;
    /// What the user calls the cell at the origin.
    Cell offset;
    Cell start;
    Cell goal;
    SearchOptions options;

    Coordinates coordinates() const { return {options.origin, grid.height(), offset}; }
};

} // namespace pathscope::detail
