#pragma once

#include "pathscope/grid/grid.hpp"

#include <optional>
#include <string_view>

namespace pathscope {

struct TextMapOptions {
    /// The number that means wall in a map of numbers alone. If it is not 0, then 0 is free.
    double wall = 0;
    /// Folds the cells into rows of this length. 0 takes the rows as they are written.
    int width = 0;
};

struct TextMap {
    Grid grid;
    std::optional<Cell> start;
    std::optional<Cell> goal;
};

/// Reads one row a line, top row first: `.` free, `#` wall, `S` start, `G` goal and numbers for
/// terrain costs, packed or separated, or as a literal from source code. An error names the line
/// and the cause.
Result<TextMap> readTextMap(std::string_view text, const TextMapOptions& options = {});

} // namespace pathscope
