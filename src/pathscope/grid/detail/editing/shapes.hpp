#pragma once

#include "pathscope/grid/detail/cell_rect.hpp"
#include "pathscope/grid/grid.hpp"

namespace pathscope::detail {

/// The cells that an edit covers. The rectangles may overlap, and reach outside the map.
using Shape = std::vector<CellRect>;

/// A square brush of this side, dragged in a line without gaps.
Shape strokeShape(Cell from, Cell to, int size);
/// The cells of one terrain that straight steps join to `seed`.
Shape fillShape(const Grid& grid, Cell seed);

} // namespace pathscope::detail
