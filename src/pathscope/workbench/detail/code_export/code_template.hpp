#pragma once

// Exported code is made from the files in templates/. A template has blanks, written @NAME@, and
// sections between the lines "#if NAME", "#else" and "#endif", which may be nested. "#if A B" is
// for either.
//
// The JavaScript and Python templates are valid as they stand, so that linters can read them. There
// these marks are in comments, and a comment that begins with "=>" replaces the sample before it:
//
//     const WEIGHT = 1; // => @WEIGHT@;

#include "pathscope/base/result.hpp"
#include <cstdint>
#include <initializer_list>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace pathscope::detail {

struct Prepared;

enum class Language : std::uint8_t { Cpp, CSharp, GdScript, JavaScript, JavaScriptModule, Python };

constexpr bool isJavaScript(Language language) {
    return language == Language::JavaScript || language == Language::JavaScriptModule;
}

enum class CodeScope : std::uint8_t {
    /// The heuristic, the weight and the tie rule, for the game's own A*.
    Heuristic,
    /// A whole search, which builds its tables from the game's grid.
    Pathfinder
};

/// Translates a formula that the user typed into an expression over variables of the same names.
/// The library parses no formulas, so the app supplies this.
using FormulaTranslator = Result<std::string> (*)(std::string_view formula, Language language);

using Blanks = std::vector<std::pair<std::string_view, std::string>>;
/// The name of each section, and whether it is kept.
using Sections = std::initializer_list<std::pair<std::string_view, bool>>;

/// The template with only the chosen sections, and its blanks still to be filled in.
std::string codeTemplate(Language language, CodeScope scope, Sections sections = {});
/// Replaces each blank with its value.
std::string fillIn(std::string_view pattern, const Blanks& blanks);
/// Replaces blanks that name functions of the mathematics library: @sqrt@ is Math.Sqrt in C#.
std::string spellMath(std::string_view pattern, Language language);
/// Whether spellMath knows a function, which all the languages then have.
bool isMathFunction(std::string_view name);
/// Declares those of the variables that the formula uses, since compilers warn of unused ones.
std::string declareVariables(const Blanks& variables, std::string_view formula, Language language,
                             std::string_view indent);
/// A string in double quotes, for C++ or Python.
std::string stringLiteral(std::string_view text);
/// A number with a decimal point, so that no language divides it as a whole number.
std::string realLiteral(double value);
/// The flags of a map's options, for a comment of one line.
std::string flagsInComment(const Prepared& map);

} // namespace pathscope::detail
