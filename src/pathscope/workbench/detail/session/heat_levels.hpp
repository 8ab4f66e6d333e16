#pragma once

#include "pathscope/analysis/detail/session/session_profile.hpp"
#include <cstdint>
#include <vector>

namespace pathscope::detail {

/// A session's expansions at every power-of-two zoom. A block of level n stands for 2^n by 2^n
/// cells, and has the count of its most expanded cell.
class HeatLevels {
public:
    static constexpr std::int64_t kWall = -1;

    HeatLevels() = default;
    explicit HeatLevels(const SessionProfile& profile);

    std::uint32_t most() const { return most_; }
    int topLevel() const { return static_cast<int>(levels_.size()); }
    /// Level 0 is the profile's own `heat`, so `level` is at least 1. A block that has only walls
    /// is kWall.
    std::int64_t at(int level, Cell block) const;

private:
    struct Level {
        Cell size;
        /// Each count is one too high, which leaves 0 for walls.
        std::vector<std::uint32_t> counts;

        std::size_t indexOf(Cell block) const {
            return static_cast<std::size_t>(block.y) * static_cast<std::size_t>(size.x) +
                   static_cast<std::size_t>(block.x);
        }
    };

    template <class CountAt> static Level halved(Cell size, const CountAt& countAt);

    std::vector<Level> levels_;
    std::uint32_t most_ = 0;
};

} // namespace pathscope::detail
