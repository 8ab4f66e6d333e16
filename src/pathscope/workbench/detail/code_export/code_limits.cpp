#include "pathscope/workbench/detail/code_export/code_limits.hpp"

#include "pathscope/base/detail/text.hpp"
#include "pathscope/search/detail/options/settings.hpp"
#include "pathscope/search/detail/prepared.hpp"
#include "pathscope/workbench/detail/code_export/code_export.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace pathscope::detail {

namespace {

/// Whether the options break a rule of the code, and what it is that the code cannot honor.
using CodeRule = std::pair<bool, std::string>;

std::string firstBroken(std::initializer_list<CodeRule> rules) {
    const auto* broken = std::ranges::find(rules, true, &CodeRule::first);
    return broken == rules.end() ? "" : broken->second;
}

CodeRule needsAlgorithm(const SearchOptions& options, std::initializer_list<Algorithm> known) {
    return {std::ranges::count(known, options.algorithm) == 0,
            "the algorithm " + optionValue(options, "algorithm")};
}

bool formulaNames(const SearchOptions& options, bool (*isWanted)(std::string_view)) {
    const std::string formula = lowercase(options.formula);
    return options.chosenHeuristic() == Heuristic::Custom &&
           std::ranges::any_of(split(formula, " \t\r\n+-*/^(),?:<>=!&|"), isWanted);
}

bool isHexFunction(std::string_view name) { return name.starts_with("hex_"); }
bool isOfTheStart(std::string_view name) { return name.starts_with("start_"); }
bool isOfAPlace(std::string_view name) {
    return name == "x" || name == "y" || name.starts_with("goal_") || isOfTheStart(name) ||
           isHexFunction(name);
}

/// The diagonal's cost over the root of 2, or its inverse, whichever is larger.
double diagonalMismatch(const MovementRules& rules) {
    const double ratio = rules.diagonal / rules.straight / std::numbers::sqrt2;
    return std::max(ratio, 1 / ratio);
}

std::string beyondAPlainGrid(const Prepared& map) {
    return firstBroken({{map.grid->graph() != nullptr, "a graph"},
                        {!map.edges.empty(), "edges"},
                        {map.options.movement.turnCost > 0, "a turn cost"}});
}

std::string beyondOurPathfinders(const SearchOptions& options) {
    using enum Algorithm;
    return firstBroken(
        {{options.partial, "partial paths"},
         needsAlgorithm(options, {AStar, Dijkstra, Greedy, BreadthFirst, JumpPoints}),
         {formulaNames(options, isHexFunction), "a formula with a hex function"}});
}

std::string beyondGodot(const Prepared& map) {
    const SearchOptions& options = map.options;
    const Heuristic heuristic = options.chosenHeuristic();
    const bool isNative = heuristic == Heuristic::Octile || heuristic == Heuristic::Manhattan ||
                          heuristic == Heuristic::Chebyshev || heuristic == Heuristic::Euclidean ||
                          heuristic == Heuristic::Links;
    return firstBroken(
        {needsAlgorithm(options, {Algorithm::AStar, Algorithm::JumpPoints}),
         {options.movement.hex != HexLayout::None, "hexes"},
         {!isNative || options.weight == 0,
          "this heuristic: AStarGrid2D would call a script for each point, which costs more than "
          "it saves"},
         {options.algorithm == Algorithm::JumpPoints && options.weight != 1,
          "jumping with a weight: Godot's jumping ignores weight scales"},
         {options.partial, "partial paths"},
         {!map.isPlain, "this terrain rule"},
         {options.agentSize > 1, "an agent larger than one cell"},
         {options.maxExpansions.has_value(), "a limit on expansions"},
         {options.reopen || options.stop != StopRule::Expanded, "reopening or an early stop"}});
}

std::string beyondPathFindingJs(const Prepared& map) {
    const SearchOptions& options = map.options;
    const MovementRules& rules = options.movement;
    const bool hasLandmarks = options.chosenHeuristic() == Heuristic::Landmarks;
    const bool isCostlier = rules.diagonal > rules.straight * std::numbers::sqrt2 * (1 + 1e-6);
    return firstBroken(
        {{rules.hex != HexLayout::None, "hexes"},
         {!map.terrain.isUniform(), "terrain"},
         {options.agentSize > 1, "an agent larger than one cell"},
         {rules.moves == Moves::Eight &&
              (!hasRootOfTwoDiagonal(map) || (hasLandmarks && isCostlier)),
          "these costs: its diagonal is the root of 2"},
         {formulaNames(options, isOfAPlace), "a formula of places: it passes only dx and dy"},
         {hasLandmarks && options.algorithm != Algorithm::AStar, "landmarks, except in its A*"},
         {hasLandmarks && (options.origin != Origin::TopLeft || options.offset != Cell{}),
          "landmarks, unless the top left cell is 0,0"}});
}

std::string beyondAHeuristic(const Prepared& map, Language language) {
    using enum Algorithm;
    if (const CodeRule rule = needsAlgorithm(map.options, {AStar, Dijkstra, Greedy, BreadthFirst,
                                                           Bidirectional, JumpPoints, ThetaStar});
        rule.first)
        return rule.second;
    if (const CodeRule rule = needsAlgorithm(map.options, {AStar, Dijkstra});
        language == Language::Python && rule.first)
        return rule.second;
    if (language == Language::Python && formulaNames(map.options, isOfTheStart))
        return "a formula of the start: it passes only a node and the goal";
    if (!isJavaScript(language)) return "";
    const std::string rule = beyondAPlainGrid(map);
    return rule.empty() ? beyondPathFindingJs(map) : rule;
}

} // namespace

bool hasRootOfTwoDiagonal(const Prepared& map) {
    return diagonalMismatch(map.options.movement) < 1.0102;
}

std::string whyNoCode(const Prepared& map, Language language, CodeScope scope) {
    if (scope == CodeScope::Heuristic) {
        std::string rule = beyondAHeuristic(map, language);
        if (rule.empty()) return rule;
        return concat(isJavaScript(language)         ? "a heuristic for PathFinding.js"
                      : language == Language::Python ? "a heuristic for NetworkX"
                                                     : "a heuristic alone",
                      " cannot honor ", rule, "; try a whole pathfinder");
    }
    if (language == Language::Cpp) return "";
    std::string rule = beyondAPlainGrid(map);
    if (rule.empty())
        rule =
            language == Language::GdScript ? beyondGodot(map) : beyondOurPathfinders(map.options);
    if (rule.empty()) return rule;
    return concat("the whole pathfinder in ", choiceOf(language).label, " cannot honor ", rule,
                  "; the one in C++ can");
}

std::string codeCaveat(const Prepared& map, Language language, CodeScope scope) {
    const MovementRules& rules = map.options.movement;
    if (map.grid->graph() != nullptr) return "";
    const bool hasDiagonals = rules.moves == Moves::Eight && rules.hex == HexLayout::None;
    if (language == Language::Python && scope == CodeScope::Heuristic)
        return concat("On plain ground, a straight edge must weigh ", rules.straight,
                      hasDiagonals ? concat(" and a diagonal ", rules.diagonal) : "", '.');
    const bool isGodot = language == Language::GdScript && scope == CodeScope::Pathfinder;
    const bool isPathFindingJs = isJavaScript(language) && scope == CodeScope::Heuristic;
    const double excess = 100 * (diagonalMismatch(rules) - 1);
    if (!(isGodot || isPathFindingJs) || !hasDiagonals || !hasRootOfTwoDiagonal(map) ||
        excess < 1e-4)
        return "";
    return concat(isGodot ? "Godot" : "PathFinding.js", " prices a diagonal at the root of 2, not ",
                  rules.diagonal / rules.straight, ". At your prices, that can add up to ",
                  std::ceil(100 * excess) / 100, "% to a path.");
}

} // namespace pathscope::detail
