#pragma once

#include "pathscope/analysis/detail/verdict/diagnosis.hpp"

namespace pathscope::detail {

/// The answer to "why not this way?"
struct Detour {
    /// The best route from the start through the cell to the goal. Empty if there is none.
    Path route;
    double cost = 0;
    std::string comparison;
    /// Why the search did or did not expand the cell.
    std::string reason;
};

Detour findDetour(const Grid& grid, const Diagnosis& diagnosis, Cell cell, Progress& progress);

} // namespace pathscope::detail
