#pragma once

#include "pathscope/search/detail/options/option_table.hpp"
#include "pathscope/search/detail/prepared.hpp"
#include "pathscope/workbench/detail/code_export/formula_code.hpp"

namespace pathscope::detail {

/// The label of each Language. Its name is the extension of its files.
inline constexpr std::array<Choice, 3> kLanguages = {
    {{"hpp", "C++", "A header."},
     {"cs", "C#", "A class for Unity, or any other C#."},
     {"gd", "GDScript", "A script for Godot 4."}}};

enum class CodeScope : std::uint8_t {
    /// The heuristic, the weight and the tie rule, for the game's own A*.
    Heuristic,
    /// A whole search, which builds its tables from the game's grid.
    Pathfinder
};

Result<std::string> exportHeuristic(const Prepared& map, Language language);
Result<std::string> exportCode(const Prepared& map, Language language,
                               CodeScope scope = CodeScope::Heuristic);
/// The landmark tables that the exported code loads. docs/tuning.md has their layout.
std::string exportLandmarks(const Prepared& map);

} // namespace pathscope::detail
