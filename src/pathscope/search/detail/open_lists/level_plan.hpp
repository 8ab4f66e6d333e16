#pragma once

// On uniform ground with a linear, consistent H, a step raises F by one of a few amounts: six for
// octile. Which one depends only on the step's direction and on the sector around the goal that it
// is taken in. LevelQueue builds on that.

#include "pathscope/search/detail/heuristics/estimator.hpp"

namespace pathscope::detail {

/// What a sector needs to know of an offset. Looking it up takes half the instructions.
struct AxisCode {
    std::int16_t size;
    /// From 0 to 2.
    std::uint8_t sign;
    /// The offset clamped to -2..2, plus 2.
    std::uint8_t clamped;
};
extern const std::array<AxisCode, 2 * kMaxGridSide + 1> kAxisCodes;

struct LevelPlan {
    static constexpr std::size_t kMaxLanes = 8;
    static constexpr std::size_t kSectors = 45;

    /// What a step does to a queue entry.
    struct Move {
        /// The rise of F in the high half, and the cell's offset in the low.
        std::uint64_t delta;
        std::size_t lane;
    };

    /// Nothing if some step lowers F, or there are too many amounts.
    static std::optional<LevelPlan> make(LinearEstimate estimate, const CostScale& scale,
                                         Moves moves);

    /// From the signs of the offset to the goal, and how near it is to a diagonal.
    static std::size_t sectorOf(Cell offset) {
        const auto at = [](int value) { return (kAxisCodes.data() + kMaxGridSide)[value]; };
        const AxisCode x = at(offset.x);
        const AxisCode y = at(offset.y);
        return 15U * x.sign + 5U * y.sign + at(x.size - y.size).clamped;
    }

    /// Lane 0 is for steps that leave F as it is. The others go from the largest rise down.
    std::size_t laneCount = 0;
    /// Whether the frontier can outgrow the caches, so that it pays to load its cells ahead.
    bool isLarge = false;
    std::array<std::array<Move, kDirectionCount>, kSectors> moves{};
};

} // namespace pathscope::detail
