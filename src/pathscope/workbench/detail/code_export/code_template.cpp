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
std::span<const unsigned char> pathfinderCpp();
std::span<const unsigned char> pathfinderCSharp();
std::span<const unsigned char> pathfinderGdScript();

namespace {

constexpr std::string_view kMathFunctions =
    "abs min max sqrt pow exp log floor ceil sin cos tan atan atan2 tanh";

} // namespace

std::string fillIn(std::string_view pattern, const Blanks& blanks) {
    std::string text;
    for (std::size_t at = pattern.find('@'); at != std::string_view::npos; at = pattern.find('@')) {
        const std::size_t end = pattern.find('@', at + 1);
        text += pattern.substr(0, at);
        text += std::ranges::find(blanks, pattern.substr(at + 1, end - at - 1),
                                  &Blanks::value_type::first)
                    ->second;
        pattern.remove_prefix(end + 1);
    }
    return text.append(pattern);
}

std::string codeTemplate(Language language, CodeScope scope,
                         std::span<const std::string_view> sections) {
    constexpr std::array kHeuristics = {heuristicCpp, heuristicCSharp, heuristicGdScript};
    constexpr std::array kPathfinders = {pathfinderCpp, pathfinderCSharp, pathfinderGdScript};
    const auto& files = scope == CodeScope::Heuristic ? kHeuristics : kPathfinders;
    const std::span<const unsigned char> file = files[static_cast<std::size_t>(language)]();
    std::string text;
    std::vector<bool> areKept;
    LineReader lines({reinterpret_cast<const char*>(file.data()), file.size()});
    while (const auto line = lines.next()) {
        if (line->starts_with("#if "))
            areKept.push_back(std::ranges::count(sections, line->substr(4)) > 0);
        else if (*line == "#else")
            areKept.back().flip();
        else if (*line == "#endif")
            areKept.pop_back();
        else if (std::find(areKept.begin(), areKept.end(), false) == areKept.end())
            text += concat(*line, '\n');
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
        functions.emplace_back(name, std::move(spelled));
    }
    return fillIn(pattern, functions);
}

bool isMathFunction(std::string_view name) {
    return std::ranges::count(split(kMathFunctions, " "), name) > 0;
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
