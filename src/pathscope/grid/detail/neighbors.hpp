#pragma once

// The one place that knows which cells are neighbors, and which steps between them are legal.

#include "pathscope/grid/cell.hpp"
#include "pathscope/grid/movement.hpp"

#include <array>
#include <optional>
#include <string_view>

namespace pathscope::detail {

inline constexpr unsigned kDirectionCount = 8;

/// A set of directions, with one bit for each.
using DirectionSet = std::uint8_t;

inline constexpr std::array<Direction, kDirectionCount> kDirections = {
    Direction::N,  Direction::E,  Direction::S,  Direction::W,
    Direction::NE, Direction::SE, Direction::SW, Direction::NW};
inline constexpr std::array<Cell, kDirectionCount> kOffsets = {
    {{0, -1}, {1, 0}, {0, 1}, {-1, 0}, {1, -1}, {1, 1}, {-1, 1}, {-1, -1}}};
inline constexpr std::array<std::string_view, kDirectionCount> kDirectionNames = {
    "N", "E", "S", "W", "NE", "SE", "SW", "NW"};

constexpr unsigned indexOf(Direction direction) { return static_cast<unsigned>(direction); }
constexpr Cell offsetOf(Direction direction) { return kOffsets[indexOf(direction)]; }
constexpr bool isDiagonal(Direction direction) { return direction >= Direction::NE; }
constexpr DirectionSet bitOf(Direction direction) {
    return static_cast<DirectionSet>(1U << indexOf(direction));
}
constexpr bool has(DirectionSet set, Direction direction) { return (set & bitOf(direction)) != 0; }
constexpr Direction opposite(Direction direction) {
    return static_cast<Direction>(indexOf(direction) ^ 2U);
}

constexpr std::optional<Direction> directionOf(Cell offset) {
    for (const Direction direction : kDirections)
        if (offsetOf(direction) == offset) return direction;
    return std::nullopt;
}

/// Counts the walls among the two cells beside a diagonal step.
constexpr int wallsBeside(DirectionSet freeNeighbors, Direction diagonal) {
    const unsigned first = indexOf(diagonal) - 4;
    return (has(freeNeighbors, kDirections[first]) ? 0 : 1) +
           (has(freeNeighbors, kDirections[(first + 1) % 4]) ? 0 : 1);
}

/// Returns the steps that may be taken from a free cell with these free neighbors. Each is legal in
/// reverse too, which searches that run backward rely on.
constexpr DirectionSet legalMoves(DirectionSet freeNeighbors, const MovementRules& rules) {
    DirectionSet legal = 0;
    for (const Direction direction : kDirections) {
        const bool allowed = !isDiagonal(direction) || (rules.moves == Moves::Eight &&
                                                        wallsBeside(freeNeighbors, direction) <=
                                                            static_cast<int>(rules.cornerCutting));
        if (allowed && has(freeNeighbors, direction)) legal |= bitOf(direction);
    }
    return legal;
}

/// The result of legalMoves for every possible set of free neighbors.
using MoveTable = std::array<DirectionSet, 256>;

constexpr MoveTable makeMoveTable(const MovementRules& rules) {
    MoveTable table{};
    for (unsigned free = 0; free < table.size(); ++free)
        table[free] = legalMoves(static_cast<DirectionSet>(free), rules);
    return table;
}

} // namespace pathscope::detail
