#include "pathscope/base/detail/text.hpp"
#include "pathscope/grid/detail/text/cell_text.hpp"
#include "pathscope/grid/detail/worlds/hex_geometry.hpp"
#include "pathscope/search/detail/heuristics/safe_heuristic.hpp"
#include "pathscope/search/detail/options/settings.hpp"
#include "pathscope/search/detail/prepared.hpp"
#include "pathscope/search/detail/spaces/hex_space.hpp"
#include "pathscope/workbench/detail/code_export/code_writers.hpp"
#include "pathscope/workbench/detail/code_export/heuristic_formula.hpp"

namespace pathscope::detail {

namespace {

/// Writes the pathfinder in C#, JavaScript or Python.
class PathfinderWriter {
public:
    PathfinderWriter(const Prepared& map, Language language)
        : map_(map), options_(map.options), rules_(options_.movement), language_(language),
          linear_(LinearEstimate::of(options_.chosenHeuristic(), map.scale, options_.weight)) {}

    Result<std::string> file(FormulaTranslator translate) const {
        const auto formula = hasLandmarks() ? Result(plainGroundFormula(rules_))
                                            : formulaOf(map_, language_, translate);
        if (!formula) return formula.error();
        return fillIn(
            chosenSections(*formula),
            {{"FLAGS", flagsInComment(map_)},
             {"STRAIGHT", concat(map_.scale.straight())},
             {"DIAGONAL", concat(map_.scale.diagonal())},
             {"STRAIGHT_COST", realLiteral(rules_.straight)},
             {"WEIGHT", realLiteral(options_.weight)},
             {"CHEAPEST", realLiteral(cheapestAssumed())},
             {"PER_LONG", concat(linear_.value_or(LinearEstimate{}).perLong)},
             {"PER_SHORT", concat(linear_.value_or(LinearEstimate{}).perShort)},
             {"VARIABLES", variables(*formula)},
             {"ESTIMATE", spellMath(*formula, language_)},
             {"FIRST_X", concat(options_.offset.x)},
             {"FIRST_Y", concat(options_.offset.y)},
             {"ORDER", order(0)},
             {"ODD_ORDER", order(1)},
             {"SHIFTED_AXIS", isFlatTopped(rules_.hex) ? "x" : "y"},
             {"SIDES",
              rules_.moves == Moves::Four ? "10, 0, 10, 0, 0, 0, 0, 0" : "0, 0, 0, 0, 3, 6, 12, 9"},
             {"WALLS_BESIDE", concat(isHex() ? 2 : static_cast<int>(rules_.cornerCutting))},
             {"AGENT_SIZE", concat(options_.agentSize)},
             {"AGE", tieRuleOf(options_) == TieRule::Oldest ? "<" : ">"},
             {"MAX_EXPANSIONS",
              concat(std::min<std::uint64_t>(options_.maxExpansions.value_or(0), INT32_MAX))},
             {"LANDMARKS", concat(options_.landmarks)},
             {"PINNED", pinned()}});
    }

private:
    bool isHex() const { return rules_.hex != HexLayout::None; }
    bool hasLandmarks() const { return options_.chosenHeuristic() == Heuristic::Landmarks; }

    /// Whether H is scaled down if the game brings cheaper ground than it was made for. Landmarks
    /// are made for the game's ground, and a typed formula stays as it is.
    bool fitsGround() const {
        return options_.usesHeuristic() && !hasLandmarks() &&
               options_.chosenHeuristic() != Heuristic::Custom;
    }

    /// The ground that H was made for. A formula assumes plain ground or, with a weight, as much
    /// more.
    double cheapestAssumed() const {
        return std::min(map_.terrain.cheapest, options_.chosenHeuristic() == Heuristic::Links
                                                   ? 1e4
                                                   : std::max(options_.weight, 1.0));
    }

    std::string chosenSections(std::string_view formula) const {
        const TieRule ties = tieRuleOf(options_);
        return codeTemplate(language_, CodeScope::Pathfinder,
                            {{"JUMPS", options_.algorithm == Algorithm::JumpPoints},
                             {"GREEDY", options_.algorithm == Algorithm::Greedy},
                             {"BREADTH_FIRST", options_.algorithm == Algorithm::BreadthFirst},
                             {"LANDMARKS", hasLandmarks()},
                             {"PINNED", !options_.landmarkCells.empty()},
                             {"FITS_GROUND", fitsGround()},
                             {"ENTERED", rules_.terrainRule == TerrainRule::Entered},
                             {"LEFT", rules_.terrainRule == TerrainRule::Left},
                             {"MEAN", rules_.terrainRule == TerrainRule::Mean},
                             {"ADDED", rules_.terrainRule == TerrainRule::Added},
                             {"LINEAR", linear_.has_value()},
                             {"USES_START", formula.find("start_") != std::string_view::npos},
                             {"HEXES", isHex()},
                             {"FOUR", rules_.moves == Moves::Four},
                             {"CUTS_CORNERS", rules_.cornerCutting != CornerCutting::Never},
                             {"RISING_Y", options_.origin != Origin::TopLeft},
                             {"AGENT", options_.agentSize > 1},
                             {"REOPEN", options_.reopen},
                             {"STOPS_EARLY", options_.stop == StopRule::Opened},
                             {"BUDGET", options_.maxExpansions.has_value()},
                             {"OLDEST", ties == TieRule::Oldest},
                             {"HIGH_G", ties == TieRule::HighG},
                             {"LOW_G", ties == TieRule::LowG},
                             {"STRAIGHT_TIES", ties == TieRule::Straight},
                             {"MODULE", language_ == Language::JavaScriptModule}});
    }

    std::string variables(std::string_view formula) const {
        Blanks known = formulaVariables(map_);
        // The diagonal as the search counts it, so that equal paths tie.
        std::ranges::find(known, "diagonal", &Blanks::value_type::first)->second =
            realLiteral(map_.scale.toCost(map_.scale.diagonal()));
        std::size_t indent = language_ == Language::Python ? 12 : 8;
        if (isJavaScript(language_)) indent = 4;
        return declareVariables(known, formula, language_, std::string(indent, ' '));
    }

    /// The directions in the order in which they are examined. Hexes have one order for the even
    /// rows or columns, and one for the odd.
    std::string order(int parity) const {
        std::vector<unsigned> directions;
        if (isHex()) {
            for (const HexSpace::Move move :
                 static_cast<const HexSpace&>(*map_.lattice)
                     .movesFrom(map_.coordinates().toGrid({parity, parity})))
                directions.push_back(indexOf(move.onGrid));
        } else {
            for (const Direction direction : options_.neighbors)
                if (!isDiagonal(direction) || rules_.moves == Moves::Eight)
                    directions.push_back(indexOf(direction));
        }
        return join(directions, ", ");
    }

    std::string pinned() const {
        std::vector<int> coordinates;
        for (const Cell cell : options_.landmarkCells)
            coordinates.insert(coordinates.end(), {cell.x, cell.y});
        return join(coordinates, ", ");
    }

    const Prepared& map_;
    const SearchOptions& options_;
    const MovementRules& rules_;
    Language language_;
    std::optional<LinearEstimate> linear_;
};

} // namespace

Result<std::string> writeLibrarySetup(const Prepared& map, FormulaTranslator translate) {
    SearchOptions options = map.options;
    options.tiles = {};
    // Left unnamed, the heuristic is chosen again when the game brings cheaper ground.
    SearchOptions unnamed = options;
    unnamed.heuristic.reset();
    if (withMapDefaults(unnamed, *map.grid).chosenHeuristic() == options.chosenHeuristic())
        options.heuristic.reset();
    Result<std::string> heuristic = concat("// From pathscope: ", flagsInComment(map), '\n');
    std::string more = options.offset == Cell{} ? ""
                                                : concat("    options.offset = {", options.offset.x,
                                                         ", ", options.offset.y, "};\n");
    // The library reads no formulas, so one is compiled in, with its weight.
    if (options.chosenHeuristic() == Heuristic::Custom) {
        heuristic = writeHeuristic(map, Language::Cpp, translate);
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

Result<std::string> writePathfinder(const Prepared& map, Language language,
                                    FormulaTranslator translate) {
    return PathfinderWriter(map, language).file(translate);
}

} // namespace pathscope::detail
