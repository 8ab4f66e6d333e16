#pragma once

#include "pathscope/base/detail/zeroed_array.hpp"
#include "pathscope/grid/detail/grid_data.hpp"

namespace pathscope::detail {

/// A summed-area table, which says at once whether a rectangle holds a wall.
class WallCounts {
public:
    static constexpr std::uint64_t kBytesPerCell = 4;

    /// Returns null if the memory is not there.
    static std::shared_ptr<const WallCounts> make(const GridData& grid) {
        auto table = std::make_shared<WallCounts>();
        table->stride_ = static_cast<std::size_t>(grid.width()) + 1;
        if (!table->sums_.assign(cellCount(grid.width() + 1, grid.height() + 1))) return nullptr;
        grid.bounds().forEach([&](Cell cell) {
            table->sums_[table->indexOf(cell + Cell{1, 1})] =
                table->before({cell.x + 1, cell.y}) + table->before({cell.x, cell.y + 1}) -
                table->before(cell) + (grid.at(cell).isWall() ? 1U : 0U);
        });
        return table;
    }

    /// Whether the rectangle with these two corner cells has no wall.
    bool isClear(Cell a, Cell b) const {
        const auto [min, end] = CellRect::spanning(a, b);
        return before(end) + before(min) == before({min.x, end.y}) + before({end.x, min.y});
    }

private:
    std::size_t indexOf(Cell corner) const {
        return static_cast<std::size_t>(corner.y) * stride_ + static_cast<std::size_t>(corner.x);
    }
    /// The walls above and to the left of a corner.
    std::uint32_t before(Cell corner) const { return sums_[indexOf(corner)]; }

    std::size_t stride_ = 0;
    ZeroedArray<std::uint32_t> sums_;
};

} // namespace pathscope::detail
