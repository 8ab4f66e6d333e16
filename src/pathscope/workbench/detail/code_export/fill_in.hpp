#pragma once

#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace pathscope::detail {

struct Prepared;

using Blanks = std::vector<std::pair<std::string_view, std::string>>;

/// Replaces each @NAME@ with its value.
std::string fillIn(std::string_view pattern, const Blanks& blanks);

/// Keeps the lines between "%if name" and "%else" or "%end" if that name is among `chosen`, and
/// those after "%else" if it is not. Sections may be nested.
std::string keepSections(std::string_view pattern, const std::vector<std::string_view>& chosen);

/// The flags of a map's options, for a comment of one line.
std::string flagsInComment(const Prepared& map);

} // namespace pathscope::detail
