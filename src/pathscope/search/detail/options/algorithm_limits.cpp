#include "pathscope/search/detail/options/algorithm_limits.hpp"

#include "pathscope/grid/detail/text/cell_text.hpp"
#include "pathscope/search/detail/options/option_table.hpp"
#include <algorithm>
#include <cmath>

namespace pathscope::detail {

SearchOptions withMapDefaults(SearchOptions options, const GridData& grid) {
    if (grid.graph() != nullptr && !options.heuristic && !options.customHeuristic)
        options.heuristic = Heuristic::Euclidean;
    return options;
}

bool isPlainGrid(const SearchOptions& options, const GridData& grid,
                 const TerrainSummary& terrain) {
    const MovementRules& rules = options.movement;
    return grid.graph() == nullptr && rules.hex == HexLayout::None && options.edges.empty() &&
           rules.turnCost == 0 &&
           (rules.terrainRule == TerrainRule::Entered || terrain.isUniform());
}

Result<void> checkWorld(const SearchOptions& options, const GridData& grid,
                        const TerrainSummary& terrain) {
    const MovementRules& rules = options.movement;
    const bool isHex = rules.hex != HexLayout::None;
    if (std::isnan(rules.turnCost) || rules.turnCost < 0 || rules.turnCost > kMaxTurnCost)
        return Error{"the turn cost must be between 0 and 1000000"};
    if (grid.graph() != nullptr && isHex)
        return Error{"a graph has its own edges, and cannot be hexes (--hex)"};
    if (grid.graph() != nullptr && rules.turnCost > 0)
        return Error{
            "the edges of a graph have no directions, so it cannot have a turn cost (--turn-cost)"};
    if ((isHex || grid.graph() != nullptr) && options.agentSize > 1)
        return Error{
            "an agent larger than 1 is a square of cells, so it needs square cells (--agent-size)"};
    if (!isHex && options.chosenHeuristic() == Heuristic::Hex)
        return Error{"the hex heuristic needs hexes; give their layout with --hex"};
    const double step = isHex || rules.moves == Moves::Four
                            ? rules.straight
                            : std::min(rules.straight, rules.diagonal);
    if (rules.terrainRule == TerrainRule::Added && step + terrain.cheapest < 1)
        return Error{concat("with --terrain-rule added, a step of ", step, " onto terrain of ",
                            terrain.cheapest, " has a negative cost")};
    return {};
}

Result<void> checkAlgorithm(const SearchOptions& options, const GridData& grid,
                            const TerrainSummary& terrain) {
    const auto refuse = [&](std::string_view need) {
        return Error{
            concat(valueLabel(options, "algorithm"), ' ', need, "; A* can (--algorithm astar)")};
    };
    const bool jumps = options.algorithm == Algorithm::JumpPoints;
    const bool sees = options.algorithm == Algorithm::ThetaStar;
    if (options.partial && (jumps || options.algorithm == Algorithm::Bidirectional))
        return refuse(
            "cannot give a partial path, because it does not visit the cells near the goal");
    if (options.algorithm == Algorithm::Bidirectional && options.movement.turnCost > 0 &&
        options.turnState == TurnState::Cell)
        return refuse("cannot price a turn where its halves meet, with one state a cell");
    if (!jumps && !sees) return {};
    if (grid.graph() != nullptr) return refuse("needs square cells, and this map is a graph");
    if (options.movement.hex != HexLayout::None)
        return refuse("needs square cells, and these are hexes");
    if (!options.edges.empty()) return refuse("cannot honor edges, such as thin walls and links");
    if (options.movement.turnCost > 0) return refuse("cannot honor a turn cost");

    if (!terrain.isUniform()) return refuse("cannot honor terrain costs, which this map has");
    if (options.movement.moves == Moves::Four)
        return jumps ? Result<void>() : refuse("cannot keep to 4 directions");
    const double ratio = options.movement.diagonal / options.movement.straight;
    if (jumps && (ratio < 1 || ratio > 2))
        return refuse("cannot honor a diagonal cost below one straight step or above two");
    if (sees && (ratio < 1.39 || ratio > 1.42))
        return refuse("measures straight lines, and cannot honor a diagonal that does not cost "
                      "about 1.4 straight steps");
    return {};
}

} // namespace pathscope::detail
