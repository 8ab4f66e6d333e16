#pragma once

#include "pathscope/workbench/detail/code_export/formula_code.hpp"

namespace pathscope::detail {

struct Prepared;

/// A whole pathfinder with this map's options. It fails, naming the rule, if the language's
/// pathfinder cannot honor them.
Result<std::string> exportPathfinder(const Prepared& map, Language language);

/// The patterns, with blanks and sections as fill_in.hpp has them.
std::string cSharpPathfinderPattern();
std::string_view godotPathfinderPattern();

} // namespace pathscope::detail
