// Code for the pathfinders of Godot and PathFinding.js, which have their own costs and units.

#include "pathscope/base/detail/text.hpp"
#include "pathscope/search/detail/prepared.hpp"
#include "pathscope/workbench/detail/code_export/code_limits.hpp"
#include "pathscope/workbench/detail/code_export/code_writers.hpp"
#include "pathscope/workbench/detail/code_export/heuristic_formula.hpp"

#include <array>
#include <numbers>

namespace pathscope::detail {

namespace {

/// A position in the lists of names below: the rules for cutting corners, and then 4 moves.
std::size_t diagonalRuleOf(const MovementRules& rules) {
    return rules.moves == Moves::Four ? 3 : static_cast<std::size_t>(rules.cornerCutting);
}

/// The greatest of Godot's distances that no step undercuts, if a diagonal costs at least a
/// straight step.
const char* godotGroundDistance(const Prepared& map) {
    const double ratio = map.options.movement.diagonal / map.options.movement.straight;
    if (ratio >= 2) return "MANHATTAN";
    return ratio > std::numbers::sqrt2 || hasRootOfTwoDiagonal(map) ? "OCTILE" : "CHEBYSHEV";
}

} // namespace

std::string writeGodotGrid(const Prepared& map) {
    const SearchOptions& options = map.options;
    const Heuristic heuristic = options.chosenHeuristic();
    const bool isFour = options.movement.moves == Moves::Four;
    const double ratio = options.movement.diagonal / options.movement.straight;
    const char* stepDistance = isFour ? "MANHATTAN" : godotGroundDistance(map);

    const char* estimate = heuristic == Heuristic::Links ? stepDistance : godotGroundDistance(map);
    if (heuristic == Heuristic::Manhattan) estimate = "MANHATTAN";
    if (heuristic == Heuristic::Chebyshev) estimate = "CHEBYSHEV";
    if (heuristic == Heuristic::Euclidean) estimate = "EUCLIDEAN";
    double weight = options.weight;
    double cheapest = std::min(map.terrain.cheapest, kMaxCost);
    if (heuristic == Heuristic::Links) {
        cheapest = std::min(1.0, cheapest);
        weight *= cheapest * (isFour ? 1 : std::min(1.0, ratio));
    }

    constexpr std::array kModes = {"ONLY_IF_NO_OBSTACLES", "AT_LEAST_ONE_WALKABLE", "ALWAYS",
                                   "NEVER"};
    const std::string caveat = codeCaveat(map, Language::GdScript, CodeScope::Pathfinder);
    return fillIn(codeTemplate(Language::GdScript, CodeScope::Pathfinder,
                               {{"CAVEAT", !caveat.empty()},
                                {"JUMPS", options.algorithm == Algorithm::JumpPoints},
                                {"SCALED", weight != 1},
                                {"OWN_DIAGONAL", !isFour && !hasRootOfTwoDiagonal(map) &&
                                                     ratio != 1 && ratio != 2}}),
                  {{"FLAGS", flagsInComment(map)},
                   {"CAVEAT", caveat},
                   {"DIAGONAL_MODE", kModes[diagonalRuleOf(options.movement)]},
                   {"COMPUTE", stepDistance},
                   {"ESTIMATE", estimate},
                   {"CHEAPEST", realLiteral(cheapest)},
                   {"SCALE", "1.0 / " + realLiteral(weight)},
                   {"DIAGONAL_RATIO", realLiteral(ratio)}});
}

Result<std::string> writePathFindingJsHeuristic(const Prepared& map, Language language,
                                                FormulaTranslator translate) {
    const MovementRules& rules = map.options.movement;
    const bool hasLandmarks = map.options.chosenHeuristic() == Heuristic::Landmarks;
    const auto formula = hasLandmarks || map.options.chosenHeuristic() == Heuristic::Links
                             ? Result(plainGroundFormula(rules))
                             : formulaOf(map, language, translate);
    if (!formula) return formula.error();
    constexpr std::array kModes = {"OnlyWhenNoObstacles", "IfAtMostOneObstacle", "Always", "Never"};
    constexpr std::array kValues = {4, 3, 1, 2};
    Blanks blanks = {
        {"FLAGS", flagsInComment(map)},
        {"DIAGONAL_MOVEMENT", kModes[diagonalRuleOf(rules)]},
        {"DIAGONAL_MOVEMENT_VALUE", concat(kValues[diagonalRuleOf(rules)])},
        {"WEIGHT", realLiteral(map.options.weight)},
        {"STRAIGHT_COST", realLiteral(rules.straight)},
        {"VARIABLES",
         declareVariables({{"straight", realLiteral(rules.straight)},
                           {"diagonal", realLiteral(rules.straight) + " * Math.SQRT2"}},
                          *formula, language, "  ")},
        {"ESTIMATE",
         concat('(', spellMath(*formula, language), ") / ", realLiteral(rules.straight))},
        {"WIDTH", concat(map.grid->width())},
        {"HEIGHT", concat(map.grid->height())}};
    if (hasLandmarks) std::ranges::copy(landmarkFileBlanks(map), std::back_inserter(blanks));
    return fillIn(codeTemplate(language, CodeScope::Heuristic,
                               {{"LANDMARKS", hasLandmarks},
                                {"MODULE", language == Language::JavaScriptModule}}),
                  blanks);
}

} // namespace pathscope::detail
