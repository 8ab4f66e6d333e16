#include "pathscope/base/detail/text.hpp"
#include "pathscope/grid/detail/text/cell_text.hpp"
#include "pathscope/grid/detail/worlds/hex_geometry.hpp"
#include "pathscope/search/detail/heuristics/landmarks.hpp"
#include "pathscope/search/detail/options/settings.hpp"
#include "pathscope/search/detail/spaces/hex_space.hpp"
#include "pathscope/workbench/detail/code_export/code_export.hpp"
#include "pathscope/workbench/detail/code_export/heuristic_formula.hpp"

#include <numbers>

namespace pathscope::detail {

namespace {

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

Result<std::string> libraryCode(const Prepared& map, FormulaTranslator translate) {
    SearchOptions options = map.options;
    options.tiles = {};
    Result<std::string> heuristic = concat("// From pathscope: ", flagsInComment(map), '\n');
    std::string more = options.offset == Cell{} ? ""
                                                : concat("    options.offset = {", options.offset.x,
                                                         ", ", options.offset.y, "};\n");
    // The library reads no formulas, so one is compiled in, with its weight.
    if (options.chosenHeuristic() == Heuristic::Custom) {
        heuristic = exportHeuristic(map, Language::Cpp, translate);
        if (!heuristic) return heuristic;
        options.weight = 1;
        more += concat("    options.customHeuristic = [](const pathscope::HeuristicInput& at) {\n  "
                       "      return heuristic(",
                       map.grid->graph() == nullptr
                           ? "at.cell.x, at.cell.y, at.start.x, at.start.y, at.goal.x, at.goal.y"
                           : "at.node->at.x, at.node->at.y, at.node->at.z, at.startNode->at.x, "
                             "at.startNode->at.y,\n"
                             "                         at.startNode->at.z, at.goalNode->at.x, "
                             "at.goalNode->at.y, at.goalNode->at.z, 0, 0",
                       ");\n    };\n");
    }
    if (options.namedHeuristic() == Heuristic::Custom) options.heuristic.reset();
    options.customHeuristic = {};
    options.formula.clear();
    std::string settings;
    for (const auto& [name, value] : differences({}, options))
        settings += concat("        {", stringLiteral(name), ", ", stringLiteral(value), "},\n");
    return fillIn(codeTemplate(Language::Cpp, CodeScope::Pathfinder),
                  {{"HEURISTIC", *heuristic}, {"SETTINGS", settings}, {"MORE", more}});
}

/// What the C# or the GDScript pathfinder cannot do, or nothing.
std::string unsupportedRule(const Prepared& map, Language language) {
    const SearchOptions& options = map.options;
    const bool isGodot = language == Language::GdScript;
    const bool isAStarOrJumps = options.algorithm == Algorithm::AStar ||
                                options.algorithm == Algorithm::Dijkstra ||
                                options.algorithm == Algorithm::JumpPoints;
    const bool ranksOtherwise =
        options.algorithm == Algorithm::Greedy || options.algorithm == Algorithm::BreadthFirst;
    const std::array<std::pair<bool, std::string>, 11> rules = {
        {{map.grid->graph() != nullptr, "a graph"},
         {!map.edges.empty(), "edges"},
         {options.movement.turnCost > 0, "a turn cost"},
         {options.partial, "partial paths"},
         {!isAStarOrJumps && (isGodot || !ranksOtherwise),
          "the algorithm " + optionValue(options, "algorithm")},
         {options.formula.find("hex_") != std::string::npos &&
              options.chosenHeuristic() == Heuristic::Custom,
          "a formula with a hex function"},
         {isGodot && options.movement.hex != HexLayout::None, "hexes"},
         {isGodot && !map.isPlain, "this terrain rule"},
         {isGodot && options.agentSize > 1, "an agent larger than one cell"},
         {isGodot && options.maxExpansions, "a limit on expansions"},
         {isGodot && (options.reopen || options.stop != StopRule::Expanded),
          "reopening or an early stop"}}};
    const auto broken = std::ranges::find(rules, true, &std::pair<bool, std::string>::first);
    return broken == rules.end() ? "" : broken->second;
}

/// Writes the pathfinder in C# or GDScript.
class PathfinderWriter {
public:
    PathfinderWriter(const Prepared& map, Language language)
        : map_(map), options_(map.options), rules_(options_.movement), language_(language),
          linear_(LinearEstimate::of(options_.chosenHeuristic(), map.scale, options_.weight)) {}

    Result<std::string> file(FormulaTranslator translate) const {
        const auto formula =
            map_.landmarks ? groundFormula() : formulaOf(map_, language_, translate);
        if (!formula) return formula.error();
        return fillIn(
            codeTemplate(language_, CodeScope::Pathfinder, sections(*formula)),
            {{"FLAGS", flagsInComment(map_)},
             {"STRAIGHT", concat(map_.scale.straight())},
             {"DIAGONAL", concat(map_.scale.diagonal())},
             {"STRAIGHT_COST", realLiteral(rules_.straight)},
             {"DIAGONAL_RATIO", realLiteral(rules_.diagonal / rules_.straight)},
             {"WEIGHT", realLiteral(options_.weight)},
             {"CHEAPEST", realLiteral(options_.chosenHeuristic() == Heuristic::Links
                                          ? std::min(map_.terrain.cheapest, 1e4)
                                          : 1)},
             {"PER_LONG", concat(linear_.value_or(LinearEstimate{}).perLong)},
             {"PER_SHORT", concat(linear_.value_or(LinearEstimate{}).perShort)},
             {"VARIABLES", variables(*formula)},
             {"ESTIMATE", spellMath(*formula, language_)},
             {"FIRST", concat("FirstX = ", options_.offset.x, ", FirstY = ", options_.offset.y)},
             {"ROW", options_.origin == Origin::TopLeft ? "y" : "height - 1 - y"},
             {"ORDER", order()},
             {"PARITY", isFlatTopped(rules_.hex) ? "X(cell) & 1" : "Y(cell) & 1"},
             {"WALLS_BESIDE", concat(static_cast<int>(rules_.cornerCutting))},
             {"DIAGONAL_MODE", diagonalMode()},
             {"AGENT_SIZE", concat(options_.agentSize)},
             {"STEP_COST", stepCost()},
             {"RANK", rank()},
             {"AGE", tieRuleOf(options_) == TieRule::Oldest ? "<" : ">"},
             {"MAX_EXPANSIONS",
              concat(std::min<std::uint64_t>(options_.maxExpansions.value_or(0), INT32_MAX))},
             {"LANDMARKS", concat(options_.landmarks)},
             {"PINNED", pinned()}});
    }

private:
    bool isHex() const { return rules_.hex != HexLayout::None; }

    /// Whether H must be safe on whatever map the game passes in. A named formula stays as typed.
    bool fitsGround() const {
        const bool isDefault = !options_.heuristic && !options_.customHeuristic;
        return options_.usesHeuristic() &&
               (isDefault || options_.chosenHeuristic() == Heuristic::Links);
    }

    /// The distance over open ground of cost 1, which goes beside the landmarks.
    Result<std::string> groundFormula() const {
        if (isHex()) return concat("straight * ", kHexSteps);
        if (rules_.moves == Moves::Four || rules_.diagonal > 2 * rules_.straight)
            return std::string("straight * (dx + dy)");
        return std::string(
            rules_.diagonal < rules_.straight
                ? "diagonal * @max@(dx, dy)"
                : "straight * @max@(dx, dy) + (diagonal - straight) * @min@(dx, dy)");
    }

    std::vector<std::string_view> sections(std::string_view formula) const {
        const std::array<std::pair<std::string_view, bool>, 18> all = {
            {{"JUMPS", options_.algorithm == Algorithm::JumpPoints},
             {"GREEDY", options_.algorithm == Algorithm::Greedy},
             {"BREADTH_FIRST", options_.algorithm == Algorithm::BreadthFirst},
             {"LANDMARKS", map_.landmarks != nullptr},
             {"PINNED", !options_.landmarkCells.empty()},
             {"FITS_GROUND", fitsGround()},
             {"ADDED", rules_.terrainRule == TerrainRule::Added},
             {"LINEAR", linear_.has_value()},
             {"USES_START", formula.find("start_") != std::string_view::npos},
             {"HEXES", isHex()},
             {"FOUR", rules_.moves == Moves::Four},
             {"CUTS_CORNERS", rules_.cornerCutting != CornerCutting::Never},
             {"OWN_DIAGONAL",
              rules_.moves == Moves::Eight &&
                  std::abs(rules_.diagonal / rules_.straight - std::numbers::sqrt2) > 1e-6},
             {"AGENT", options_.agentSize > 1},
             {"REOPEN", options_.reopen},
             {"STOPS_EARLY", options_.stop == StopRule::Opened},
             {"BUDGET", options_.maxExpansions.has_value()},
             {"RANKS", tieRuleOf(options_) > TieRule::Oldest}}};
        std::vector<std::string_view> chosen;
        for (const auto& [name, holds] : all)
            if (holds) chosen.push_back(name);
        return chosen;
    }

    std::string variables(std::string_view formula) const {
        const bool isGodot = language_ == Language::GdScript;
        Blanks known = formulaVariables(map_);
        // The diagonal as the search counts it, so that equal paths tie.
        if (!isGodot)
            std::ranges::find(known, "diagonal", &Blanks::value_type::first)->second =
                realLiteral(map_.scale.toCost(map_.scale.diagonal()));
        std::string code;
        for (const auto& [name, value] : known)
            if (formula.find(name) != std::string_view::npos)
                code += concat(isGodot ? "\tvar " : "        double ", name,
                               isGodot ? ": float = " : " = ", spellMath(value, language_),
                               isGodot ? "\n" : ";\n");
        return code;
    }

    /// The directions in the order in which they are examined. Hexes have a list for the even rows
    /// or columns, and one for the odd.
    std::string order() const {
        std::vector<unsigned> directions;
        if (!isHex()) {
            for (const Direction direction : options_.neighbors)
                if (!isDiagonal(direction) || rules_.moves == Moves::Eight)
                    directions.push_back(indexOf(direction));
            return concat("{ ", join(directions, ", "), " }");
        }
        std::vector<std::string> lists;
        for (const int parity : {0, 1}) {
            directions.clear();
            for (const HexSpace::Move move :
                 static_cast<const HexSpace&>(*map_.lattice)
                     .movesFrom(map_.coordinates().toGrid({parity, parity})))
                directions.push_back(indexOf(move.onGrid));
            lists.push_back(concat("new[] { ", join(directions, ", "), " }"));
        }
        return concat("{ ", join(lists, ", "), " }");
    }

    const char* diagonalMode() const {
        constexpr std::array kModes = {"ONLY_IF_NO_OBSTACLES", "AT_LEAST_ONE_WALKABLE", "ALWAYS"};
        return rules_.moves == Moves::Four ? "NEVER"
                                           : kModes[static_cast<std::size_t>(rules_.cornerCutting)];
    }

    const char* stepCost() const {
        switch (rules_.terrainRule) {
        case TerrainRule::Entered: return "Round(step * terrain[to])";
        case TerrainRule::Left: return "Round(step * terrain[from])";
        case TerrainRule::Mean:
            return "(Round(step * terrain[from]) + Round(step * terrain[to]) + 1) / 2";
        default:
            return "Math.Max(0, step + Round(terrain[to] * UnitsPerCost) - Round(UnitsPerCost))";
        }
    }

    const char* rank() const {
        if (options_.ties == TieRule::Straight)
            return "Math.Abs((X(cell) - X(goal)) * (Y(start) - Y(goal)) - (X(start) - X(goal)) * "
                   "(Y(cell) - Y(goal)))";
        return options_.ties == TieRule::HighG ? "-g[cell]" : "g[cell]";
    }

    std::string pinned() const {
        std::vector<std::string> cells;
        cells.reserve(options_.landmarkCells.size());
        for (const Cell cell : options_.landmarkCells)
            cells.push_back(concat(language_ == Language::GdScript ? "Vector2i(" : "new Point(",
                                   cell.x, ", ", cell.y, ')'));
        return join(cells, ", ");
    }

    const Prepared& map_;
    const SearchOptions& options_;
    const MovementRules& rules_;
    Language language_;
    std::optional<LinearEstimate> linear_;
};

} // namespace

Result<std::string> exportPathfinder(const Prepared& map, Language language,
                                     FormulaTranslator translate) {
    if (language == Language::Cpp) return libraryCode(map, translate);
    if (const std::string rule = unsupportedRule(map, language); !rule.empty())
        return Error{concat("the whole pathfinder in ",
                            kLanguages[static_cast<std::size_t>(language)].label, " cannot honor ",
                            rule, "; the one in C++ can, or export only the heuristic")};
    return PathfinderWriter(map, language).file(translate);
}

} // namespace pathscope::detail
