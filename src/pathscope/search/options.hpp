#pragma once

#include "pathscope/base/result.hpp"
#include "pathscope/grid/cell.hpp"
#include "pathscope/grid/movement.hpp"

#include "pathscope/grid/detail/tiles/tile_table.hpp"
#include "pathscope/grid/edge.hpp"
#include "pathscope/grid/graph.hpp"
#include <array>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace pathscope {

inline constexpr double kMaxWeight = 1000;
inline constexpr int kMaxLandmarks = 64;

enum class Heuristic : std::uint8_t {
    Octile,
    Manhattan,
    Chebyshev,
    Euclidean,
    EuclideanSquared,
    Zero,
    /// From the exact costs to a few cells, which are worked out when the map is prepared.
    Landmarks,
    /// The true remaining cost, worked out for each goal.
    Perfect,
    /// SearchOptions::customHeuristic.
    Custom,
    /// The straight cost times the number of steps between two hexes on open ground.
    Hex,
    /// The cost on open ground, directly or through links, whichever is less. No link or cheap edge
    /// makes it overestimate.
    Links
};

enum class Algorithm : std::uint8_t {
    AStar,
    Dijkstra,
    Greedy,
    BreadthFirst,
    Bidirectional,
    JumpPoints,
    ThetaStar
};

/// Cells are numbered from SearchOptions::origin and offset.
struct HeuristicInput {
    Cell cell;
    Cell start;
    Cell goal;
    double straight = 0;
    double diagonal = 0;
    /// On a graph, the nodes that the three cells stand for. They are null on a grid.
    const GraphNode* node = nullptr;
    const GraphNode* startNode = nullptr;
    const GraphNode* goalNode = nullptr;
};

/// H before the weight: finite, and not negative. Each Search calls a copy of its own.
using HeuristicFunction = std::function<double(const HeuristicInput&)>;
using FormulaReader = Result<HeuristicFunction> (*)(std::string_view);

/// Which of the open cells with the least F is taken. What a rule leaves goes to the newest.
enum class TieRule : std::uint8_t { Newest, Oldest, HighG, LowG, Straight };

/// Whether the search ends when the goal leaves the open list, or when it enters.
enum class StopRule : std::uint8_t { Expanded, Opened };

/// What a search with a turn cost keeps a G for. Heading finds the cheapest path. Cell, as many
/// games do, keeps only the cheapest arrival at each cell, and can miss it.
enum class TurnState : std::uint8_t { Heading, Cell };

using NeighborOrder = std::array<Direction, 8>;

struct SearchOptions {
    MovementRules movement;
    /// Left empty: customHeuristic if there is one, and otherwise one that is safe on the map. That
    /// is octile, Manhattan with 4 moves, Hex on hexes and Euclidean on a graph; or Links, where
    /// cheap terrain, an edge or the step costs would make those overestimate.
    std::optional<Heuristic> heuristic;
    double weight = 1;
    TieRule ties = TieRule::Newest;
    /// Each direction once. Diagonals are skipped with 4 moves.
    NeighborOrder neighbors = {Direction::N,  Direction::E,  Direction::S,  Direction::W,
                               Direction::NE, Direction::SE, Direction::SW, Direction::NW};
    StopRule stop = StopRule::Expanded;
    /// Opens a closed cell again when it is reached more cheaply.
    bool reopen = false;
    /// The side of a square agent, whose top left cell on the screen is its position.
    int agentSize = 1;
    /// The search ends with Status::BudgetSpent rather than expand more cells.
    std::optional<std::uint64_t> maxExpansions;
    /// On failure, gives the path to the expanded cell nearest the goal, and keeps the status.
    bool partial = false;
    /// How Pathfinder, and every label, numbers the rows.
    Origin origin = Origin::TopLeft;

    Algorithm algorithm = Algorithm::AStar;
    /// For Heuristic::Landmarks. Each region of the map gets this many.
    int landmarks = 16;
    /// Where the first landmarks stand. The others, and any on a wall, are placed automatically.
    std::vector<Cell> landmarkCells = {};
    HeuristicFunction customHeuristic = {};
    /// The text that customHeuristic was read from, if any.
    std::string formula = {};
    /// Lets setOption take a formula. The library has no parser of its own.
    FormulaReader formulaReader = nullptr;
    /// What the cell at the origin is called.
    Cell offset = {};
    /// Thin walls, one-way steps and links. Of two with the same ends the later counts, and one
    /// with an end in a wall is closed.
    std::vector<Edge> edges = {};
    TurnState turnState = TurnState::Heading;
    /// For pathscope's own use: how a level's tile types become a Grid. A search ignores it.
    detail::TileChoices tiles = {};
    /// For pathscope's own use: the default heuristic, where the map decides it. Preparing sets it.
    std::optional<Heuristic> mapDefault = {};

    /// The one that the options name, whether or not the algorithm uses any.
    Heuristic namedHeuristic() const {
        if (customHeuristic) return heuristic.value_or(Heuristic::Custom);
        if (mapDefault) return heuristic.value_or(*mapDefault);
        if (movement.hex != HexLayout::None) return heuristic.value_or(Heuristic::Hex);
        return heuristic.value_or(movement.moves == Moves::Four ? Heuristic::Manhattan
                                                                : Heuristic::Octile);
    }
    bool usesHeuristic() const {
        return algorithm != Algorithm::Dijkstra && algorithm != Algorithm::BreadthFirst;
    }
    Heuristic chosenHeuristic() const {
        return usesHeuristic() ? namedHeuristic() : Heuristic::Zero;
    }
};

/// Sets an option from the name and value of its command-line flag: ("ties", "high-g") or
/// ("preset", "godot"). After an error the options are as they were.
Result<void> setOption(SearchOptions& options, std::string_view name, std::string_view value);

} // namespace pathscope
