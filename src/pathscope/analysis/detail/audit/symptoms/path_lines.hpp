#pragma once

#include "pathscope/grid/cell.hpp"
#include "pathscope/grid/movement.hpp"

namespace pathscope::detail {

/// The cells that a straight line visits after `from`, one for each step, on squares or hexes.
/// Where the line runs exactly between two cells, `leansLow` picks one. Cells are in the user's
/// coordinates.
Path cellsAlongLine(HexLayout layout, Cell from, Cell to, bool leansLow);

} // namespace pathscope::detail
