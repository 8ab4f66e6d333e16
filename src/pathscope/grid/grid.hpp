#pragma once

#include "pathscope/base/result.hpp"
#include "pathscope/grid/cell.hpp"
#include "pathscope/grid/terrain.hpp"

#include "pathscope/grid/graph.hpp"
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

namespace pathscope {

namespace detail {
class GridData;
}

/// The largest width or height of a grid, in cells.
inline constexpr int kMaxGridSide = 8192;

/// A rectangular map of walls and walkable cells. Copies are independent. A search may outlive its
/// grid, and stops with Status::MapChanged if the grid is edited or assigned to. Edit a grid only
/// while no other thread reads it.
class Grid {
public:
    /// Makes a 1x1 grid whose cell is free.
    Grid();
    /// Makes a grid of one terrain. Like the two functions below, it fails if a side is not between
    /// 1 and kMaxGridSide.
    static Result<Grid> filled(int width, int height, Terrain terrain = {});
    /// Makes a grid from width x height cells, given row by row from the top.
    static Result<Grid> fromTerrain(int width, int height, std::vector<Terrain> cells);
    /// Makes a grid from numbers in the same order. 0 is a wall, and any other number is a terrain
    /// cost of up to kMaxCost.
    static Result<Grid> fromNumbers(int width, int height, std::span<const int> numbers);
    /// Makes a map whose cells stand for the nodes of a graph. Its cells cannot be set.
    static Grid fromGraph(const Graph& graph);

    Grid(const Grid& other);
    Grid(Grid&& other) noexcept = default;
    Grid& operator=(const Grid& other);
    Grid& operator=(Grid&& other) noexcept;
    ~Grid() = default;

    int width() const;
    int height() const;
    bool contains(Cell cell) const;
    /// Returns null unless the map was made from a graph.
    const Graph* graph() const;
    /// Returns the terrain of a cell. Every cell outside the grid is a wall.
    Terrain at(Cell cell) const;
    bool isFree(Cell cell) const { return !at(cell).isWall(); }
    /// Sets the terrain of a cell, and returns whether it changed. A cell outside the grid is
    /// ignored.
    bool set(Cell cell, Terrain terrain);

    friend bool operator==(const Grid& a, const Grid& b);

    /// share() and data() are for the library's own use, and may change between releases.
    std::shared_ptr<const detail::GridData> share() const { return data_; }
    const detail::GridData& data() const { return *data_; }

private:
    explicit Grid(std::shared_ptr<detail::GridData> data) : data_(std::move(data)) {}

    std::shared_ptr<detail::GridData> data_;
};

} // namespace pathscope
