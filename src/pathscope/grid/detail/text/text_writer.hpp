#pragma once

#include "pathscope/grid/grid.hpp"

#include <string>

namespace pathscope::detail {

/// Whether every cost is a whole number from 1 to 9.
bool fitsPackedText(const Grid& grid);
/// With . # and digits, for a grid that fits them.
std::string packedRow(const Grid& grid, int y);
/// With commas, and 0 for a wall.
std::string separatedRow(const Grid& grid, int y);

} // namespace pathscope::detail
