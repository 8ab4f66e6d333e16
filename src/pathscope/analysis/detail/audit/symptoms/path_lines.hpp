#pragma once

#include "pathscope/grid/cell.hpp"
#include "pathscope/grid/movement.hpp"
#include "pathscope/trace/detail/recorded_search.hpp"

namespace pathscope::detail {

/// The cells that a straight line visits after `from`, one for each step, on squares or hexes.
/// Where the line runs exactly between two cells, `leansLow` picks one. Cells are in the user's
/// coordinates.
Path cellsAlongLine(HexLayout layout, Cell from, Cell to, bool leansLow);

/// Whether the game's own points in two cells are joined by a line that at most clips walls. That
/// line can miss a wall which the one between the cells' middles meets.
bool clearsWallsAsGiven(const RecordedSearch& search, Cell from, Cell to);

} // namespace pathscope::detail
