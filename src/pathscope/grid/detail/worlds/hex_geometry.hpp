#pragma once

#include "pathscope/grid/cell.hpp"
#include "pathscope/grid/detail/neighbors.hpp"
#include "pathscope/grid/movement.hpp"
#include <array>
#include <cstddef>
#include <cstdlib>
#include <optional>

namespace pathscope::detail {

/// The steps between hexes in axial coordinates, each a sixth of a turn after the one before.
inline constexpr std::array<Cell, 6> kAxialSteps = {
    {{1, 0}, {0, 1}, {-1, 1}, {-1, 0}, {0, -1}, {1, -1}}};

/// Whether the hexes have a flat top and stand in columns. The others have a point at the top.
constexpr bool isFlatTopped(HexLayout layout) {
    return layout == HexLayout::OddQ || layout == HexLayout::EvenQ;
}

/// What a layout's coordinates have over the axial ones, in which a step is the same everywhere.
/// Neither kind changes the coordinate that this is worked out from.
constexpr Cell hexShift(HexLayout layout, Cell cell) {
    switch (layout) {
    case HexLayout::OddR: return {cell.y >> 1, 0};
    case HexLayout::EvenR: return {(cell.y + 1) >> 1, 0};
    case HexLayout::OddQ: return {0, cell.x >> 1};
    case HexLayout::EvenQ: return {0, (cell.x + 1) >> 1};
    default: return {};
    }
}

/// The number of steps that an offset in axial coordinates takes on open ground.
inline int axialDistance(Cell offset) {
    return (std::abs(offset.x) + std::abs(offset.y) + std::abs(offset.x + offset.y)) / 2;
}

/// The number of steps between two hexes, given in the user's coordinates.
inline int hexDistance(HexLayout layout, Cell a, Cell b) {
    return axialDistance(a - hexShift(layout, a) - (b - hexShift(layout, b)));
}

/// Which cells of one hex map are neighbors, and where they lie. Cells are in grid coordinates.
struct HexGeometry {
    HexLayout layout = HexLayout::OddR;
    Coordinates coordinates;

    constexpr Cell axialOf(Cell cell) const {
        const Cell user = coordinates.toUser(cell);
        return user - hexShift(layout, user);
    }
    constexpr Cell cellAt(Cell axial) const {
        return coordinates.toGrid(axial + hexShift(layout, axial));
    }
    int distance(Cell a, Cell b) const { return axialDistance(axialOf(a) - axialOf(b)); }

    /// The neighbor that one of kAxialSteps leads to.
    constexpr Cell neighbor(Cell cell, std::size_t step) const {
        return cellAt(axialOf(cell) + kAxialSteps[step]);
    }

    /// Where one of kAxialSteps points on the screen.
    constexpr Direction heading(std::size_t step) const {
        using enum Direction;
        constexpr std::array kPointy = {E, SE, SW, W, NW, NE};
        constexpr std::array kFlat = {SE, S, SW, NW, N, NE};
        const Cell ahead = offsetOf((isFlatTopped(layout) ? kFlat : kPointy)[step]);
        return directionOf({ahead.x, coordinates.origin == Origin::TopLeft ? ahead.y : -ahead.y})
            .value_or(N);
    }

    /// Returns nothing unless the cells are neighbors.
    constexpr std::optional<Direction> headingBetween(Cell from, Cell to) const {
        for (std::size_t step = 0; step < kAxialSteps.size(); ++step)
            if (axialOf(to) - axialOf(from) == kAxialSteps[step]) return heading(step);
        return std::nullopt;
    }
};

} // namespace pathscope::detail
