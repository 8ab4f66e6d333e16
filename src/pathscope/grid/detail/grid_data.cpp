#include "pathscope/grid/detail/grid_data.hpp"

#include "pathscope/base/detail/zeroed_array.hpp"
#include "pathscope/grid/detail/text/cell_text.hpp"

namespace pathscope::detail {

Result<void> checkGridSize(std::int64_t width, std::int64_t height) {
    if (width < 1 || height < 1)
        return Error{concat("a map of ", width, "x", height, " has no cells")};
    if (width > kMaxGridSide || height > kMaxGridSide)
        return Error{concat("a map of ", width, "x", height, " is past the limit of ", kMaxGridSide,
                            " cells a side")};
    return {};
}

void TerrainSummary::add(const TerrainSummary& other) {
    cheapest = std::min(cheapest, other.cheapest);
    costliest = std::max(costliest, other.costliest);
    total += other.total;
    freeCells += other.freeCells;
    decimals = std::max(decimals, other.decimals);
}

GridData::GridData(int width, int height, std::vector<Terrain> cells, std::optional<Graph> graph)
    : width_(width), height_(height), cells_(std::move(cells)), graph_(std::move(graph)) {
    reserveLarge(freeNeighbors_, cells_.size());
    freeNeighbors_.resize(cells_.size());
    summaries_.rows.resize(static_cast<std::size_t>(height));
    findFreeNeighbors();
}

GridData::GridData(const GridData& other)
    : width_(other.width_), height_(other.height_), graph_(other.graph_),
      summaries_(other.summaries_), revision_(other.revision_) {
    reserveLarge(cells_, other.size());
    reserveLarge(freeNeighbors_, other.size());
    cells_.assign(other.cells_.begin(), other.cells_.end());
    freeNeighbors_.assign(other.freeNeighbors_.begin(), other.freeNeighbors_.end());
}

void GridData::findFreeNeighbors() {
    // Each row is swept once per direction, so that the inner loop has no bounds to test.
    for (int y = 0; y < height_; ++y) {
        for (const Direction direction : kDirections) {
            const Cell offset = offsetOf(direction);
            const Cell first{std::max(0, -offset.x), y};
            if (!contains(first) || !contains(first + offset)) continue;
            const Terrain* neighbors = &cells_[indexOf(first + offset)];
            DirectionSet* sets = &freeNeighbors_[indexOf(first)];
            const int count = offset.x == 0 ? width_ : width_ - 1;
            const DirectionSet bit = bitOf(direction);
            for (int x = 0; x < count; ++x)
                sets[x] |= neighbors[x].isWall() ? DirectionSet{0} : bit;
        }
    }
}

TerrainSummary GridData::summarizeRow(int y) const {
    TerrainSummary row;
    std::size_t plainCells = 0;
    for (const Terrain terrain :
         cells().subspan(indexOf({0, y}), static_cast<std::size_t>(width_))) {
        plainCells += terrain == Terrain{} ? 1U : 0U;
        if (terrain.digits() > 1 || terrain.decimals() > 0) {
            const double cost = terrain.cost();
            row.add({cost, cost, cost, 1, terrain.decimals()});
        }
    }
    if (plainCells > 0) row.add({1, 1, static_cast<double>(plainCells), plainCells, 0});
    return row;
}

TerrainSummary GridData::summary() const {
    const std::scoped_lock lock(summaries_.mutex);
    TerrainSummary whole;
    for (int y = 0; y < height_; ++y) {
        auto& row = summaries_.rows[static_cast<std::size_t>(y)];
        if (!row) row = summarizeRow(y);
        whole.add(*row);
    }
    return whole;
}

bool GridData::set(Cell cell, Terrain terrain) {
    Terrain& stored = cells_[indexOf(cell)];
    if (stored == terrain) return false;
    if (stored.isWall() != terrain.isWall()) {
        for (const Direction direction : kDirections)
            if (const Cell neighbor = cell + offsetOf(direction); contains(neighbor))
                freeNeighbors_[indexOf(neighbor)] ^= bitOf(opposite(direction));
    }
    stored = terrain;
    summaries_.rows[static_cast<std::size_t>(cell.y)].reset();
    ++revision_;
    return true;
}

} // namespace pathscope::detail
