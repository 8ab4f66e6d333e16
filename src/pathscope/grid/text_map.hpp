#pragma once

#include "pathscope/grid/grid.hpp"

#include <optional>
#include <string_view>

namespace pathscope {

struct TextMapOptions {
    /// The number that means wall in a map written only in numbers. If it is not 0, then 0 means
    /// free ground.
    double wall = 0;
    /// If not 0, the line breaks are ignored and the cells are cut into rows of this length.
    int width = 0;
};

/// A map read from text, with the cells marked `S` and `G` if it has them.
struct TextMap {
    Grid grid;
    std::optional<Cell> start;
    std::optional<Cell> goal;
};

/// Reads a map with one row on each line, top row first: `.` is free, `#` a wall, `S` the start,
/// `G` the goal and a number a terrain cost. Cells may be packed ("..#2") or separated ("1,1,0,2"),
/// and the text may be an array or string pasted from source code. An error names the line and the
/// cause.
Result<TextMap> readTextMap(std::string_view text, const TextMapOptions& options = {});

} // namespace pathscope
