#pragma once

#include "pathscope/base/result.hpp"

#include <string_view>

namespace pathscope::detail {

enum class Language : std::uint8_t { Cpp, CSharp, GdScript };

/// A function of the mathematics library as this language spells it: "sqrt" is Math.Sqrt in C#.
std::string mathFunction(Language language, std::string_view name);
/// A number with a decimal point, so that no language divides it as a whole number.
std::string realLiteral(double value);
/// Translates a valid formula into an expression over variables of the same names.
Result<std::string> translateFormula(std::string_view formula, Language language);

} // namespace pathscope::detail
