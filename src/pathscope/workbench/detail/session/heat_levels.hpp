#pragma once

#include "pathscope/grid/grid.hpp"
#include <cstdint>
#include <span>
#include <vector>

namespace pathscope::detail {

/// A session's expansions at every power-of-two zoom. A block of level n stands for 2^n by 2^n
/// cells, and has the count of its most expanded cell.
class HeatLevels {
public:
    static constexpr std::int64_t kWall = -1;

    /// `counts` has a count for each cell of the map.
    HeatLevels(const Grid& map, std::span<const std::uint32_t> counts);

    /// Whether the counts are of a map of this size.
    bool covers(const Grid& map) const {
        return size_ == Cell{map.width(), map.height()} && isGraph_ == (map.graph() != nullptr);
    }
    std::uint32_t ofCell(std::size_t index) const { return counts_[index]; }

    std::uint32_t most() const { return most_; }
    int topLevel() const { return static_cast<int>(levels_.size()); }
    /// `level` is at least 1. A block that has only walls is kWall.
    std::int64_t at(int level, Cell block) const;

private:
    struct Level {
        Cell size;
        /// Stores count + 1; 0 means a wall.
        std::vector<std::uint32_t> counts;

        std::size_t indexOf(Cell block) const {
            return static_cast<std::size_t>(block.y) * static_cast<std::size_t>(size.x) +
                   static_cast<std::size_t>(block.x);
        }
    };

    template <class CountAt> static Level halved(Cell size, const CountAt& countAt);

    Cell size_;
    bool isGraph_;
    std::vector<std::uint32_t> counts_;
    std::vector<Level> levels_;
    std::uint32_t most_ = 0;
};

} // namespace pathscope::detail
