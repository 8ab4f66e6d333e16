#pragma once

#include "pathscope/grid/grid.hpp"

#include <string>

namespace pathscope::detail {

/// Returns whether every cost is a whole number from 1 to 9, so that a cell takes one character.
bool fitsPackedText(const Grid& grid);
/// Writes a row as "..#2". The grid must pass fitsPackedText.
std::string packedRow(const Grid& grid, int y);
/// Writes a row as "1,1,0,2.5", where 0 is a wall.
std::string separatedRow(const Grid& grid, int y);

} // namespace pathscope::detail
