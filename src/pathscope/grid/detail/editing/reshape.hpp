#pragma once

#include "pathscope/grid/detail/grid_data.hpp"

namespace pathscope::detail {

/// The three ways in which a map is most often misread.
enum class Reorientation : std::uint8_t { SwapWalls, FlipY, Transpose };

inline constexpr std::array kReorientations = {Reorientation::SwapWalls, Reorientation::FlipY,
                                               Reorientation::Transpose};

/// Where a cell of a grid this high ends up. Doing it twice undoes it.
constexpr Cell reoriented(Cell cell, Reorientation how, int height) {
    if (how == Reorientation::Transpose) return {cell.y, cell.x};
    return {cell.x, how == Reorientation::FlipY ? height - 1 - cell.y : cell.y};
}

/// What the cell would hold afterward. Swapping leaves ground that has a cost alone.
Terrain terrainAfter(const Grid& grid, Reorientation how, Cell cell);
Grid reoriented(const Grid& grid, Reorientation how);
/// Keeps the top left corner, and adds free ground.
Result<Grid> resized(const Grid& grid, int width, int height);

/// For each cell, the side of the largest free square that has it at its top left.
std::vector<std::uint16_t> findClearance(const GridData& grid);
/// The cells on which the top left of a square agent can stand.
Grid gridForAgent(const Grid& grid, int size);

/// Makes each cell of a grid, whose size must be within the limits, from its position.
template <class TerrainAt> Grid makeGrid(int width, int height, const TerrainAt& terrainAt) {
    std::vector<Terrain> cells;
    cells.reserve(cellCount(width, height));
    CellRect{{0, 0}, {width, height}}.forEach([&](Cell cell) { cells.push_back(terrainAt(cell)); });
    return *Grid::fromTerrain(width, height, std::move(cells));
}

} // namespace pathscope::detail
