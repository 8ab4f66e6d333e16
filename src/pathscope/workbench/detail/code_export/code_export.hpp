#pragma once

#include "pathscope/search/detail/options/option_table.hpp"
#include "pathscope/search/detail/prepared.hpp"
#include "pathscope/workbench/detail/code_export/code_template.hpp"

namespace pathscope::detail {

/// The label of each Language. Its name is the extension of its files.
inline constexpr std::array<Choice, 3> kLanguages = {
    {{"hpp", "C++", "A header."},
     {"cs", "C#", "A class for Unity, or any other C#."},
     {"gd", "GDScript", "A script for Godot 4."}}};

/// Without a translator, a typed formula is refused.
Result<std::string> exportHeuristic(const Prepared& map, Language language,
                                    FormulaTranslator translate);
/// Fails, naming the rule, if the language's pathfinder cannot honor the map's options.
Result<std::string> exportPathfinder(const Prepared& map, Language language,
                                     FormulaTranslator translate);
Result<std::string> exportCode(const Prepared& map, Language language,
                               CodeScope scope = CodeScope::Heuristic,
                               FormulaTranslator translate = nullptr);
/// The landmark tables that the exported code loads. docs/tuning.md has their layout.
std::string exportLandmarks(const Prepared& map);

} // namespace pathscope::detail
