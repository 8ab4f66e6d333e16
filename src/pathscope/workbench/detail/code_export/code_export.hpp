#pragma once

#include "pathscope/search/detail/options/option_table.hpp"
#include "pathscope/search/detail/prepared.hpp"
#include "pathscope/workbench/detail/code_export/code_template.hpp"

namespace pathscope::detail {

/// The label of each Language. Its name is the extension of its files.
inline constexpr std::array<Choice, 6> kLanguages = {
    {{"hpp", "C++", "A header."},
     {"cs", "C#", "A class for Unity, or any other C#."},
     {"gd", "GDScript", "A script for Godot 4."},
     {"js", "JavaScript", "For a script tag or require(). The heuristic is for PathFinding.js."},
     {"mjs", "JS module", "The same, for import."},
     {"py", "Python", "A module. The heuristic is for NetworkX."}}};

constexpr const Choice& choiceOf(Language language) {
    return kLanguages[static_cast<std::size_t>(language)];
}

/// Fails, naming the rule, if the code cannot honor the map's options. Without a translator, a
/// typed formula is refused.
Result<std::string> exportCode(const Prepared& map, Language language,
                               CodeScope scope = CodeScope::Heuristic,
                               FormulaTranslator translate = nullptr);
/// The landmark tables that the exported code loads. docs/tuning.md has their layout.
std::string exportLandmarks(const Prepared& map);

} // namespace pathscope::detail
