#pragma once

#include "pathscope/grid/cell.hpp"
#include "pathscope/grid/movement.hpp"
#include "pathscope/grid/result.hpp"

#include <array>
#include <optional>
#include <string_view>

namespace pathscope {

inline constexpr double kMaxWeight = 1000;

enum class Heuristic : std::uint8_t {
    Octile,
    Manhattan,
    Chebyshev,
    Euclidean,
    EuclideanSquared,
    Zero
};

/// Which of the open cells with the least F is taken. What a rule leaves goes to the newest.
enum class TieRule : std::uint8_t { Newest, Oldest, HighG, LowG, Straight };

/// Whether the search ends when the goal leaves the open list, or when it enters.
enum class StopRule : std::uint8_t { Expanded, Opened };

using NeighborOrder = std::array<Direction, 8>;

struct SearchOptions {
    MovementRules movement;
    /// Left empty: octile, or Manhattan with 4 moves.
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

    Heuristic chosenHeuristic() const {
        return heuristic.value_or(movement.moves == Moves::Four ? Heuristic::Manhattan
                                                                : Heuristic::Octile);
    }
};

/// Sets an option from the name and value of its command-line flag: ("ties", "high-g") or
/// ("preset", "godot"). After an error the options are as they were.
Result<void> setOption(SearchOptions& options, std::string_view name, std::string_view value);

} // namespace pathscope
