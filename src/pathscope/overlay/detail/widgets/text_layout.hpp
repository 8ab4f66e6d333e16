#pragma once

#include "pathscope/overlay/detail/widgets/geometry.hpp"

#include <string>
#include <string_view>

namespace pathscope::detail {

/// The text, with its end replaced by an ellipsis if it is wider than this.
std::string fitText(std::string_view text, float width);
Point textSize(std::string_view text);

/// Breaks lines only at spaces. ImGui would also break after the point in 16.3.
std::string wrapText(std::string_view text, float width);

} // namespace pathscope::detail
