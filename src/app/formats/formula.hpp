#pragma once

#include "app/formats/app_namespace.hpp"
#include "pathscope/search/options.hpp"
#include "pathscope/workbench/detail/code_export/code_template.hpp"

namespace pathscope::app {

inline constexpr std::size_t kMaxFormulaLength = 1000;

/// Compiles a heuristic formula. An error gives the position of the mistake.
Result<HeuristicFunction> readFormula(std::string_view text);

/// The FormulaTranslator for the formulas that readFormula accepts.
Result<std::string> translateFormula(std::string_view formula, Language language);

/// Fails if the formula names a z coordinate, which cells do not have.
Result<void> checkGridFormula(std::string_view formula);

/// The default options, set up to accept --formula.
inline SearchOptions optionsWithFormulas() {
    SearchOptions options;
    options.formulaReader = readFormula;
    return options;
}

} // namespace pathscope::app
