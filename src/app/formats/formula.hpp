#pragma once

#include "app/formats/app_namespace.hpp"
#include "pathscope/search/options.hpp"

namespace pathscope::app {

inline constexpr std::size_t kMaxFormulaLength = 1000;

/// Compiles a heuristic formula. An error gives the position of the mistake.
Result<HeuristicFunction> readFormula(std::string_view text);

/// The default options, set up to accept --formula.
inline SearchOptions optionsWithFormulas() {
    SearchOptions options;
    options.formulaReader = readFormula;
    return options;
}

} // namespace pathscope::app
