#pragma once

#include "pathscope/base/result.hpp"
#include "pathscope/grid/movement.hpp"
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace pathscope::detail {

// Heuristics as formulas over the user's coordinates. Beyond the variables of a typed formula,
// these use dq and dr for the axial offset between two hexes, and `bound` for the value of a table.

struct Prepared;

using FormulaVariables = std::vector<std::pair<std::string_view, std::string>>;

inline constexpr std::string_view kHexSteps = "(abs(dq) + abs(dr) + abs(dq + dr)) / 2";

/// The variables that are no parameters, each with its own formula. `bound` is not among them.
FormulaVariables formulaVariables(const Prepared& map);
/// The variables of kHexSteps.
FormulaVariables axialVariables(HexLayout layout);
/// H before the weight.
Result<std::string> formulaOf(const Prepared& map);
/// A share of Space::openGroundCost.
std::string openGroundFormula(const Prepared& map, double share);

} // namespace pathscope::detail
