#pragma once

#include <cstdint>
#include <vector>

namespace pathscope {

/// A position on a grid: column `x` and row `y`, counted from 0 at the top left unless a function
/// says otherwise.
struct Cell {
    int x = 0;
    int y = 0;

    friend constexpr bool operator==(Cell, Cell) = default;
    friend constexpr Cell operator+(Cell a, Cell b) { return {a.x + b.x, a.y + b.y}; }
    friend constexpr Cell operator-(Cell a, Cell b) { return {a.x - b.x, a.y - b.y}; }
};

/// Cells in the order in which they are walked.
using Path = std::vector<Cell>;

/// The direction of a step to a neighboring cell. N is up on the screen, whatever the origin.
enum class Direction : std::uint8_t { N, E, S, W, NE, SE, SW, NW };

/// The corner of the map from which the user's game numbers its rows.
enum class Origin : std::uint8_t { TopLeft, BottomLeft };

/// Converts between grid coordinates, which start at 0,0 in the top left corner, and user
/// coordinates, which start at `offset` in the corner named by `origin`.
struct Coordinates {
    Origin origin = Origin::TopLeft;
    /// The number of rows in the grid.
    int height = 0;
    /// The user coordinates of the corner cell at the origin.
    Cell offset = {};

    constexpr Cell toUser(Cell cell) const { return flipped(cell) + offset; }
    constexpr Cell toGrid(Cell user) const { return flipped(user - offset); }

private:
    constexpr Cell flipped(Cell cell) const {
        return {cell.x, origin == Origin::BottomLeft ? height - 1 - cell.y : cell.y};
    }
};

} // namespace pathscope
