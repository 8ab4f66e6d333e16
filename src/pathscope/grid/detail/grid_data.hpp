#pragma once

#include "pathscope/grid/detail/cell_rect.hpp"
#include "pathscope/grid/detail/neighbors.hpp"
#include "pathscope/grid/grid.hpp"

#include "pathscope/grid/graph.hpp"
#include <limits>
#include <mutex>
#include <span>
#include <vector>

namespace pathscope::detail {

Result<void> checkGridSize(std::int64_t width, std::int64_t height);

constexpr std::size_t cellCount(int width, int height) {
    return static_cast<std::size_t>(width) * static_cast<std::size_t>(height);
}

/// Statistics of the terrain costs of the free cells.
struct TerrainSummary {
    double cheapest = std::numeric_limits<double>::infinity();
    double costliest = 0;
    double total = 0;
    std::size_t freeCells = 0;
    /// The most decimals that any of the costs has.
    std::uint32_t decimals = 0;

    void add(const TerrainSummary& other);
    /// Returns whether every free cell costs 1.
    bool isUniform() const { return freeCells == 0 || (cheapest == 1 && costliest == 1); }
};

/// The storage behind a Grid: the cells, and each cell's set of free neighbors, which every edit
/// keeps up to date. Only contains() and isFree() accept a cell outside the grid.
class GridData {
public:
    GridData(int width, int height, std::vector<Terrain> cells, std::optional<Graph> graph = {});
    GridData(const GridData& other);
    GridData& operator=(const GridData&) = delete;
    ~GridData() = default;

    /// Null unless the cells stand for the nodes of a graph.
    const Graph* graph() const { return graph_ ? &*graph_ : nullptr; }
    /// How the user numbers these cells. The cells of a graph have only one numbering.
    Coordinates coordinates(Origin origin, Cell offset) const {
        return graph_ ? Coordinates{Origin::TopLeft, height_}
                      : Coordinates{origin, height_, offset};
    }

    int width() const { return width_; }
    int height() const { return height_; }
    CellRect bounds() const { return {{0, 0}, {width_, height_}}; }
    bool contains(Cell cell) const { return bounds().contains(cell); }
    /// The cell itself, or the nearest one inside the grid.
    Cell nearestTo(Cell cell) const {
        return {std::clamp(cell.x, 0, width_ - 1), std::clamp(cell.y, 0, height_ - 1)};
    }
    std::size_t size() const { return cells_.size(); }
    std::size_t indexOf(Cell cell) const {
        return cellCount(width_, cell.y) + static_cast<std::size_t>(cell.x);
    }
    Cell cellAt(std::size_t index) const {
        const auto width = static_cast<std::size_t>(width_);
        return {static_cast<int>(index % width), static_cast<int>(index / width)};
    }

    Terrain at(Cell cell) const { return cells_[indexOf(cell)]; }
    bool isFree(Cell cell) const { return contains(cell) && !at(cell).isWall(); }
    DirectionSet freeNeighbors(Cell cell) const { return freeNeighbors_[indexOf(cell)]; }
    std::span<const Terrain> cells() const { return cells_; }
    std::span<const DirectionSet> freeNeighbors() const { return freeNeighbors_; }
    TerrainSummary summary() const;

    bool set(Cell cell, Terrain terrain);
    /// Tells the searches that still share these cells that their Grid now holds others.
    void markReplaced() { ++revision_; }
    /// A counter that grows with every edit, by which a search notices that the map has changed.
    std::uint64_t revision() const { return revision_; }

private:
    void findFreeNeighbors();
    TerrainSummary summarizeRow(int y) const;

    int width_;
    int height_;
    std::vector<Terrain> cells_;
    std::vector<DirectionSet> freeNeighbors_;
    std::optional<Graph> graph_;

    /// A cache of each row's summary. An edit clears the entry of its row, so summary() reads only
    /// the edited rows again. The mutex lets several threads call summary() at once.
    struct RowSummaries {
        RowSummaries() = default;
        RowSummaries(const RowSummaries& other) {
            const std::scoped_lock lock(other.mutex);
            rows = other.rows;
        }
        mutable std::mutex mutex;
        std::vector<std::optional<TerrainSummary>> rows;
    };
    mutable RowSummaries summaries_;
    std::uint64_t revision_ = 0;
};

} // namespace pathscope::detail
