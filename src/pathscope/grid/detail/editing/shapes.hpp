#pragma once

#include "pathscope/grid/detail/cell_rect.hpp"
#include "pathscope/grid/grid.hpp"
#include <functional>

namespace pathscope::detail {

/// The cells that an edit covers. The rectangles may overlap, and reach outside the map.
using Shape = std::vector<CellRect>;

/// Returns the cells covered by a square brush of side `size`, dragged in a line.
Shape strokeShape(Cell from, Cell to, int size);
/// Flood fill: returns the cells of the same terrain as `seed` that straight steps connect to it.
/// So do the diagonal steps that `joins` accepts, as on hexes.
Shape fillShape(const Grid& grid, Cell seed, const std::function<bool(Cell, Cell)>& joins = {});

} // namespace pathscope::detail
