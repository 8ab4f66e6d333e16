#pragma once

// Cells and maps, as scenes and traces write them.

#include "app/formats/json_input.hpp"
#include "pathscope/grid/detail/tiles/tile_table.hpp"
#include "pathscope/grid/grid.hpp"

namespace pathscope::app {

std::optional<Cell> asCell(const ParsedJson& value);
Result<Cell> cellFrom(const ParsedJson& object, const char* key);
/// Reads the value of "map": text rows, or rows of numbers with 0 for a wall.
/// With a table, the rows may hold any tile types that it names.
Result<Grid> gridFrom(const ParsedJson& rows, const TileTable& table = {});

} // namespace pathscope::app
