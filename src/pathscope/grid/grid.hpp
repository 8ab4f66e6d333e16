#pragma once

#include "pathscope/base/result.hpp"
#include "pathscope/grid/cell.hpp"
#include "pathscope/grid/terrain.hpp"

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

namespace pathscope {

namespace detail {
class GridData;
}

inline constexpr int kMaxGridSide = 8192;

/// A map. Copies are independent. A search keeps the cells alive, and stops with
/// Status::MapChanged if they are edited under it. Edit only while no other thread reads.
class Grid {
public:
    /// One free cell.
    Grid();
    static Result<Grid> filled(int width, int height, Terrain terrain = {});
    /// `cells` holds the rows one after another, top row first.
    static Result<Grid> fromTerrain(int width, int height, std::vector<Terrain> cells);
    /// 0 is a wall and any other number a terrain cost.
    static Result<Grid> fromNumbers(int width, int height, std::span<const int> numbers);

    Grid(const Grid& other);
    Grid(Grid&& other) noexcept = default;
    Grid& operator=(const Grid& other);
    Grid& operator=(Grid&& other) noexcept;
    ~Grid() = default;

    int width() const;
    int height() const;
    bool contains(Cell cell) const;
    /// Everything outside the grid is wall.
    Terrain at(Cell cell) const;
    bool isFree(Cell cell) const { return !at(cell).isWall(); }
    /// Returns whether anything changed; a cell outside the grid changes nothing.
    bool set(Cell cell, Terrain terrain);

    friend bool operator==(const Grid& a, const Grid& b);

    /// For the library's own use.
    std::shared_ptr<const detail::GridData> share() const { return data_; }
    const detail::GridData& data() const { return *data_; }

private:
    explicit Grid(std::shared_ptr<detail::GridData> data) : data_(std::move(data)) {}

    std::shared_ptr<detail::GridData> data_;
};

} // namespace pathscope
