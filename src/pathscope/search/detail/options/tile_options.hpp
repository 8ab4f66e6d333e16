#pragma once

#include "pathscope/search/detail/options/option_table.hpp"

namespace pathscope::detail {

/// The options that choose a unit and give tile types their costs, for the option table.
std::vector<OptionSpec> tileOptions();
/// The option that makes a unit profile. It goes last, since it keeps what the others have set.
OptionSpec saveUnitOption();
bool isTileOption(std::string_view name);

} // namespace pathscope::detail
