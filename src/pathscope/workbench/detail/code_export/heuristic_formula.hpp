#pragma once

#include "pathscope/base/result.hpp"
#include "pathscope/grid/movement.hpp"
#include "pathscope/workbench/detail/code_export/code_template.hpp"
#include <string>
#include <string_view>

namespace pathscope::detail {

// Heuristics as code over the user's coordinates, with the blanks of spellMath. Beyond the
// variables of a typed formula, they use dq and dr for the axial offset between two hexes, and
// `bound` for the value of a table.

inline constexpr std::string_view kHexSteps = "(@abs@(dq) + @abs@(dr) + @abs@(dq + dr)) / 2.0";

/// The variables that are no parameters, each with its own formula. `bound` is not among them.
Blanks formulaVariables(const Prepared& map);
/// The variables of kHexSteps.
Blanks axialVariables(HexLayout layout);
/// H before the weight. It may stand beside other operators only in parentheses.
Result<std::string> formulaOf(const Prepared& map, Language language, FormulaTranslator translate);
/// The distance over open ground of cost 1, in terms of `straight` and `diagonal`.
std::string plainGroundFormula(const MovementRules& rules);
/// A share of Space::openGroundCost.
std::string openGroundFormula(const Prepared& map, double share);

} // namespace pathscope::detail
