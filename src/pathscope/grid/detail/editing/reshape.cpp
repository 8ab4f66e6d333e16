#include "pathscope/grid/detail/editing/reshape.hpp"

namespace pathscope::detail {

Terrain terrainAfter(const Grid& grid, Reorientation how, Cell cell) {
    const Terrain terrain = grid.at(reoriented(cell, how, grid.height()));
    if (how != Reorientation::SwapWalls || !grid.contains(cell)) return terrain;
    if (terrain.isWall()) return {};
    return terrain == Terrain{} ? Terrain::wall() : terrain;
}

Grid reoriented(const Grid& grid, Reorientation how) {
    const bool swapsSides = how == Reorientation::Transpose;
    return makeGrid(swapsSides ? grid.height() : grid.width(),
                    swapsSides ? grid.width() : grid.height(),
                    [&](Cell cell) { return terrainAfter(grid, how, cell); });
}

Result<Grid> resized(const Grid& grid, int width, int height) {
    if (auto size = checkGridSize(width, height); !size) return size.error();
    return makeGrid(width, height,
                    [&](Cell cell) { return grid.contains(cell) ? grid.at(cell) : Terrain{}; });
}

std::vector<std::uint16_t> findClearance(const GridData& grid, const Progress& progress) {
    std::vector<std::uint16_t> clearance(grid.size());
    const auto at = [&](Cell cell) {
        return grid.contains(cell) ? clearance[grid.indexOf(cell)] : std::uint16_t{0};
    };
    for (int y = grid.height() - 1; y >= 0 && !progress.isCanceled(); --y)
        for (int x = grid.width() - 1; x >= 0; --x)
            if (grid.isFree({x, y}))
                clearance[grid.indexOf({x, y})] = static_cast<std::uint16_t>(
                    1 + std::min({at({x + 1, y}), at({x, y + 1}), at({x + 1, y + 1})}));
    return clearance;
}

Grid gridForAgent(const Grid& grid, int size) {
    const GridData& data = grid.data();
    const std::vector<std::uint16_t> clearance = findClearance(data);
    return makeGrid(data.width(), data.height(), [&](Cell cell) {
        return clearance[data.indexOf(cell)] >= size ? data.at(cell) : Terrain::wall();
    });
}

} // namespace pathscope::detail
