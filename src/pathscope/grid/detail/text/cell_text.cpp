#include "pathscope/grid/detail/text/cell_text.hpp"

#include <algorithm>

namespace pathscope::detail {

Result<Cell> parseCell(std::string_view text) {
    constexpr std::int64_t kMaxCoordinate = 1'000'000'000;
    if (const auto parts = split(trim(text, " ()[]"), ",; "); parts.size() == 2) {
        const auto x = parseInteger(parts[0]);
        const auto y = parseInteger(parts[1]);
        if (x && y && std::min(*x, *y) >= -kMaxCoordinate && std::max(*x, *y) <= kMaxCoordinate)
            return Cell{static_cast<int>(*x), static_cast<int>(*y)};
    }
    return Error{inQuotes(text) + " is not a cell; write x,y, such as 3,12"};
}

} // namespace pathscope::detail
