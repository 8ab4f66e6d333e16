#pragma once

#include "pathscope/base/detail/background.hpp"
#include "pathscope/base/detail/progress.hpp"
#include "pathscope/grid/detail/grid_data.hpp"

namespace pathscope::detail {

/// The corrections for the three ways in which a map is most often misread.
enum class Reorientation : std::uint8_t { SwapWalls, FlipY, Transpose };

inline constexpr std::array kReorientations = {Reorientation::SwapWalls, Reorientation::FlipY,
                                               Reorientation::Transpose};

/// Returns where a cell ends up when a grid of this height is reoriented. Each reorientation is its
/// own inverse.
constexpr Cell reoriented(Cell cell, Reorientation how, int height) {
    if (how == Reorientation::Transpose) return {cell.y, cell.x};
    return {cell.x, how == Reorientation::FlipY ? height - 1 - cell.y : cell.y};
}

/// Returns the terrain that `cell` would have in the reoriented grid. SwapWalls exchanges walls
/// with ground of cost 1, and leaves other ground alone.
Terrain terrainAfter(const Grid& grid, Reorientation how, Cell cell);
Grid reoriented(const Grid& grid, Reorientation how);
/// Crops or extends a grid at its right and bottom edges. New cells are free.
Result<Grid> resized(const Grid& grid, int width, int height);

/// Returns each cell's clearance: the side of the largest free square whose top left corner is that
/// cell. It stops short if `progress` is canceled.
std::vector<std::uint16_t> findClearance(const GridData& grid, const Progress& progress = {});
/// Returns the grid as a square agent of this size sees it: a cell is a wall unless the agent fits
/// with its top left corner there.
Grid gridForAgent(const Grid& grid, int size);

/// Makes a grid by calling `terrainAt` for each cell. The size must pass checkGridSize.
template <class TerrainAt> Grid makeGrid(int width, int height, const TerrainAt& terrainAt) {
    std::vector<Terrain> cells;
    cells.reserve(cellCount(width, height));
    for (int y = 0; y < height; ++y) {
        for (int x = 0; x < width; ++x) cells.push_back(terrainAt(Cell{x, y}));
        allowPause();
    }
    return *Grid::fromTerrain(width, height, std::move(cells));
}

} // namespace pathscope::detail
