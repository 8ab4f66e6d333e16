#pragma once

#include "pathscope/base/detail/text.hpp"
#include "pathscope/grid/cell.hpp"

namespace pathscope {

/// Lets concat and join write a cell as "x,y". It is in the namespace of Cell so that argument-
/// dependent lookup finds it.
inline void appendText(std::string& out, Cell cell) {
    out += std::to_string(cell.x) + ',' + std::to_string(cell.y);
}

namespace detail {

/// Reads a cell written as "x,y".
Result<Cell> parseCell(std::string_view text);

} // namespace detail
} // namespace pathscope
