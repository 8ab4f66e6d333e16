#pragma once

#include "pathscope/search/detail/options/option_table.hpp"

namespace pathscope::detail {

std::span<const Choice> presetChoices();
/// Sets everything that any preset names, and leaves the other options alone.
Result<void> applyPreset(SearchOptions& options, std::string_view name);
/// The preset that would change nothing, if there is one.
const Choice* matchingPreset(const SearchOptions& options);

} // namespace pathscope::detail
