#pragma once

// Tuning for code that runs somewhere else, where pathscope's own clock says little.

#include "pathscope/analysis/detail/tuning/tuning.hpp"
#include "pathscope/workbench/detail/code_export/code_template.hpp"

namespace pathscope::detail {

/// Where code of this form runs, such as "CPython".
std::string_view runtimeOf(Language language, CodeScope scope);
/// The memory that the map's tables take in code of this form, which lays them out in its own way.
std::uint64_t tableBytesInCode(const Prepared& map, Language language, CodeScope scope);
/// What somebody who takes the code should know: that size, and any caveat.
std::string noteOnCode(const Prepared& map, Language language, CodeScope scope);
/// Makes a tuning also find the fastest setting for this form. `own` is the game's algorithm.
void askForCode(TuningRequest& request, Language language, CodeScope scope, Algorithm own,
                FormulaTranslator translate);
/// How that setting was chosen, and what was not measured.
std::string describeCodeChoice(Language language, CodeScope scope);

} // namespace pathscope::detail
