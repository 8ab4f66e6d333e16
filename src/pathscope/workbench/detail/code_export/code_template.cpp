#include "pathscope/workbench/detail/code_export/code_template.hpp"

#include "pathscope/base/detail/text.hpp"
#include "pathscope/grid/detail/text/cell_text.hpp"
#include "pathscope/search/detail/options/settings.hpp"
#include "pathscope/search/detail/prepared.hpp"

#include <algorithm>
#include <array>

namespace pathscope::detail {

// The build embeds the files in templates/ as these functions.
std::span<const unsigned char> heuristicCpp();
std::span<const unsigned char> heuristicCSharp();
std::span<const unsigned char> heuristicGdScript();
std::span<const unsigned char> heuristicJavaScript();
std::span<const unsigned char> heuristicPython();
std::span<const unsigned char> pathfinderCpp();
std::span<const unsigned char> pathfinderCSharp();
std::span<const unsigned char> pathfinderGdScript();
std::span<const unsigned char> pathfinderJavaScript();
std::span<const unsigned char> pathfinderPython();

namespace {

constexpr std::string_view kMathFunctions =
    "abs min max sqrt pow exp log floor ceil sin cos tan atan atan2 tanh";

std::string_view templateFile(Language language, CodeScope scope) {
    constexpr std::array kHeuristics = {heuristicCpp,        heuristicCSharp,     heuristicGdScript,
                                        heuristicJavaScript, heuristicJavaScript, heuristicPython};
    constexpr std::array kPathfinders = {pathfinderCpp,        pathfinderCSharp,
                                         pathfinderGdScript,   pathfinderJavaScript,
                                         pathfinderJavaScript, pathfinderPython};
    const auto& files = scope == CodeScope::Heuristic ? kHeuristics : kPathfinders;
    const std::span<const unsigned char> file = files[static_cast<std::size_t>(language)]();
    return {reinterpret_cast<const char*>(file.data()), file.size()};
}

/// The line without its indentation, and without the sign of a comment.
std::string_view uncommented(std::string_view line) {
    line = trim(line);
    for (const std::string_view sign : {"// ", "# "})
        if (line.starts_with(sign)) return line.substr(sign.size());
    return line;
}

/// Replaces the sample, which is what the line assigns or returns. A comment on a line of its own
/// stands for whole lines.
std::string withoutSample(std::string_view line) {
    const std::size_t arrow = std::min(line.find("// => "), line.find("# => "));
    if (arrow == std::string_view::npos) return concat(line, '\n');
    const std::string_view value = line.substr(line.find('>', arrow) + 2);
    for (const std::string_view lead : {" = ", " return "})
        if (const std::size_t at = line.find(lead); at < arrow)
            return concat(line.substr(0, at + lead.size()), value, '\n');
    return std::string(value);
}

} // namespace

std::string fillIn(std::string_view pattern, const Blanks& blanks) {
    std::string text;
    for (std::size_t at = pattern.find('@'); at != std::string_view::npos; at = pattern.find('@')) {
        text += pattern.substr(0, at);
        pattern.remove_prefix(at + 1);
        const auto blank = std::ranges::find(blanks, pattern.substr(0, pattern.find('@')),
                                             &Blanks::value_type::first);
        // JSDoc's tags and Python's decorators begin with the same sign.
        text += blank == blanks.end() ? "@" : blank->second;
        if (blank != blanks.end()) pattern.remove_prefix(blank->first.size() + 1);
    }
    return text.append(pattern);
}

std::string codeTemplate(Language language, CodeScope scope, Sections sections) {
    const auto isChosen = [&](std::string_view name) {
        return std::ranges::count(sections, std::pair(name, true)) > 0;
    };
    std::string text;
    std::vector<bool> areKept;
    LineReader lines(templateFile(language, scope));
    while (const auto line = lines.next()) {
        const std::string_view mark = uncommented(*line);
        if (mark.starts_with("#if "))
            areKept.push_back(std::ranges::any_of(split(mark.substr(4), " "), isChosen));
        else if (mark == "#else")
            areKept.back().flip();
        else if (mark == "#endif")
            areKept.pop_back();
        else if (std::find(areKept.begin(), areKept.end(), false) == areKept.end())
            text += withoutSample(*line);
    }
    return text;
}

std::string spellMath(std::string_view pattern, Language language) {
    Blanks functions;
    for (const std::string_view name : split(kMathFunctions, " ")) {
        std::string spelled = concat(language == Language::Cpp ? "std::" : "", name);
        if (language == Language::CSharp)
            spelled = concat("Math.", static_cast<char>(name[0] - 'a' + 'A'), name.substr(1),
                             name == "ceil" ? "ing" : "");
        if (isJavaScript(language)) spelled = concat("Math.", name);
        if (language == Language::Python && name != "abs" && name != "min" && name != "max")
            spelled = concat("math.", name);
        functions.emplace_back(name, std::move(spelled));
    }
    return fillIn(pattern, functions);
}

bool isMathFunction(std::string_view name) {
    return std::ranges::count(split(kMathFunctions, " "), name) > 0;
}

std::string declareVariables(const Blanks& variables, std::string_view formula, Language language,
                             std::string_view indent) {
    constexpr std::array kForms = {"const double @NAME@ = @VALUE@;", "double @NAME@ = @VALUE@;",
                                   "var @NAME@: float = @VALUE@",    "const @NAME@ = @VALUE@;",
                                   "const @NAME@ = @VALUE@;",        "@NAME@ = @VALUE@"};
    std::string code;
    for (const auto& [name, value] : variables)
        if (formula.find(name) != std::string_view::npos)
            code +=
                concat(indent,
                       fillIn(kForms[static_cast<std::size_t>(language)],
                              {{"NAME", std::string(name)}, {"VALUE", spellMath(value, language)}}),
                       '\n');
    return code;
}

std::string stringLiteral(std::string_view text) {
    std::string literal = "\"";
    for (const char c : text) {
        const auto code = static_cast<unsigned char>(c);
        if (code < ' ' || c == '"' || c == '\\')
            literal += concat('\\', code / 64, code / 8 % 8, code % 8);
        else
            literal += c;
    }
    return literal + '"';
}

std::string realLiteral(double value) {
    const std::string text = formatExact(value);
    return text.find_first_of(".e") == std::string::npos ? text + ".0" : text;
}

std::string flagsInComment(const Prepared& map) {
    SearchOptions options = map.options;
    options.edges.clear();
    options.tiles = {};
    std::string text = formatFlags(differences({}, options));
    std::ranges::replace_if(text, [](char c) { return c == '\n' || c == '\r'; }, ' ');
    return concat(text.empty() ? "the default options" : text,
                  map.edges.empty() ? "" : ", with " + countOf(map.edges.size(), "edge"));
}

} // namespace pathscope::detail
