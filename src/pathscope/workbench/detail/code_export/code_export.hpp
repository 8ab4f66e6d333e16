#pragma once

#include "pathscope/search/detail/options/option_table.hpp"
#include "pathscope/search/detail/prepared.hpp"
#include "pathscope/workbench/detail/code_export/formula_code.hpp"

namespace pathscope::detail {

/// The label of each Language. Its name is the extension of its files.
inline constexpr std::array<Choice, 3> kLanguages = {{{"hpp", "C++", "A header, in C++11."},
                                                      {"cs", "C#", "A class that needs no engine."},
                                                      {"gd", "GDScript", "A script for Godot 4."}}};

/// The heuristic, the weight and the tie rule, as a file of source code.
Result<std::string> exportCode(const Prepared& map, Language language);
/// The landmark tables that the exported code loads. docs/tuning.md has their layout.
std::string exportLandmarks(const Prepared& map);

} // namespace pathscope::detail
