#pragma once

#include <cstdint>
#include <vector>

namespace pathscope {

/// Column and row, counted from the top left unless a function says otherwise.
struct Cell {
    int x = 0;
    int y = 0;

    friend constexpr bool operator==(Cell, Cell) = default;
    friend constexpr Cell operator+(Cell a, Cell b) { return {a.x + b.x, a.y + b.y}; }
    friend constexpr Cell operator-(Cell a, Cell b) { return {a.x - b.x, a.y - b.y}; }
};

using Path = std::vector<Cell>;

/// N is up on the screen, whatever the origin.
enum class Direction : std::uint8_t { N, E, S, W, NE, SE, SW, NW };

enum class Origin : std::uint8_t { TopLeft, BottomLeft };

/// Converts between the grid's cells and the numbers by which the user knows them.
struct Coordinates {
    Origin origin = Origin::TopLeft;
    int height = 0;
    /// What the user calls the cell at the origin.
    Cell offset = {};

    constexpr Cell toUser(Cell cell) const { return flipped(cell) + offset; }
    constexpr Cell toGrid(Cell user) const { return flipped(user - offset); }

private:
    constexpr Cell flipped(Cell cell) const {
        return {cell.x, origin == Origin::BottomLeft ? height - 1 - cell.y : cell.y};
    }
};

} // namespace pathscope
