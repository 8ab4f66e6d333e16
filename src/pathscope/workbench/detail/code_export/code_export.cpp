#include "pathscope/workbench/detail/code_export/code_export.hpp"

#include "pathscope/grid/detail/text/cell_text.hpp"
#include "pathscope/search/detail/heuristics/landmarks.hpp"
#include "pathscope/search/detail/options/settings.hpp"
#include "pathscope/workbench/detail/code_export/code_templates.hpp"

#include <bit>

namespace pathscope::detail {

namespace {

using Blanks = std::vector<std::pair<std::string_view, std::string>>;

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

/// H before the weight, as a formula.
Result<std::string> formulaOf(const Prepared& map) {
    switch (map.options.chosenHeuristic()) {
    case Heuristic::Octile:
        return concat("straight * max(dx, dy) + (diagonal - straight) * min(dx, dy)");
    case Heuristic::Manhattan: return concat("straight * (dx + dy)");
    case Heuristic::Chebyshev: return concat("straight * max(dx, dy)");
    case Heuristic::Euclidean: return concat("straight * sqrt(dx * dx + dy * dy)");
    case Heuristic::EuclideanSquared: return concat("straight * (dx * dx + dy * dy)");
    case Heuristic::Zero: return concat("0");
    case Heuristic::Landmarks: {
        const LinearEstimate& ground = map.landmarks->openGround();
        return concat("max(bound, ", formatDigits(map.scale.toCost(ground.perLong), 12),
                      " * max(dx, dy) + ", formatDigits(map.scale.toCost(ground.perShort), 12),
                      " * min(dx, dy))");
    }
    case Heuristic::Perfect:
        return Error{"the perfect heuristic takes a search for each goal, so there is no code for "
                     "it; landmarks come closest"};
    case Heuristic::Hex:
    case Heuristic::Links: return Error{"there is no code for this heuristic"};
    case Heuristic::Custom: break;
    }
    if (map.options.formula.empty()) return Error{"this heuristic is code already"};
    return lowercase(map.options.formula);
}

/// Declares only the variables that the formula uses, since compilers warn of unused ones.
std::string declareVariables(const Prepared& map, const std::string& formula, Language language) {
    constexpr std::array kBoundFunctions = {"landmarkBound", "LandmarkBound", "landmark_bound"};
    const std::string abs = mathFunction(language, "abs");
    const Blanks variables = {{"straight", realLiteral(map.options.movement.straight)},
                              {"diagonal", realLiteral(map.options.movement.diagonal)},
                              {"dx", abs + "(x - goal_x)"},
                              {"dy", abs + "(y - goal_y)"},
                              {"bound", concat(kBoundFunctions[static_cast<std::size_t>(language)],
                                               "(x, y, goal_x, goal_y)")}};
    std::string code;
    for (const auto& [name, value] : variables)
        if (formula.find(name) != std::string::npos)
            code += fillIn(codeTemplate(language).variable,
                           {{"NAME", std::string(name)}, {"VALUE", value}});
    return code;
}

std::string tieRankCode(TieRule rule, Language language) {
    if (rule == TieRule::HighG || rule == TieRule::LowG)
        return rule == TieRule::HighG ? "-cell.g" : "cell.g";
    if (rule != TieRule::Straight) return "0.0";
    return mathFunction(language, "abs") +
           "((cell.x - goal_x) * (start_y - goal_y) - (start_x - goal_x) * (cell.y - goal_y))";
}

std::string tablesCode(const Prepared& map, Language language) {
    if (!map.landmarks) return {};
    const Landmarks& landmarks = *map.landmarks;
    const Cell corner = map.coordinates().toUser({0, 0});
    const auto less = [](const char* name, int value) {
        return value == 0 ? name
                          : concat('(', name, value < 0 ? " + " : " - ", std::abs(value), ')');
    };
    const std::string row = map.options.origin == Origin::TopLeft ? less("y", corner.y)
                                                                  : concat('(', corner.y, " - y)");
    return fillIn(codeTemplate(language).tables,
                  {{"CELLS", concat(map.grid->size())},
                   {"COSTS", concat(landmarks.costs().size())},
                   {"INDEX", concat(row, " * ", map.grid->width(), " + ", less("x", corner.x))},
                   {"COLUMNS", concat(landmarks.columns())},
                   {"COUNT", concat(landmarks.count())},
                   {"REVERSE", concat(landmarks.columns() - landmarks.count())}});
}

template <class Bits> void appendLittleEndian(std::string& bytes, Bits bits) {
    for (std::size_t byte = 0; byte < sizeof(Bits); ++byte)
        bytes += static_cast<char>(bits >> 8 * byte);
}

} // namespace

Result<std::string> exportCode(const Prepared& map, Language language) {
    const SearchOptions& options = map.options;
    const auto formula = formulaOf(map);
    const auto estimate = formula ? translateFormula(*formula, language) : formula;
    if (!estimate) return estimate.error();
    std::string flags = formatFlags(differences({}, options));
    std::ranges::replace_if(flags, [](char c) { return c == '\n' || c == '\r'; }, ' ');
    const TieRule ties = tieRuleOf(options);
    return fillIn(
        codeTemplate(language).file,
        {{"FLAGS", flags.empty() ? "the default options" : flags},
         {"TABLES", tablesCode(map, language)},
         {"VARIABLES", declareVariables(map, *formula, language)},
         {"ESTIMATE", concat(realLiteral(options.weight), " * ", *estimate)},
         {"RANK", tieRankCode(ties, language)},
         {"MARGIN",
          formatDigits(1e-7 * options.movement.straight * std::min(1.0, map.terrain.cheapest), 3)},
         {"AGE", ties == TieRule::Oldest ? "<" : ">"}});
}

std::string exportLandmarks(const Prepared& map) {
    std::string bytes;
    map.grid->bounds().forEach(
        [&](Cell cell) { appendLittleEndian(bytes, map.landmarks->rowOf(cell)); });
    for (const Fixed cost : map.landmarks->costs())
        appendLittleEndian(bytes, std::bit_cast<std::uint64_t>(map.scale.toCost(cost)));
    return bytes;
}

} // namespace pathscope::detail
