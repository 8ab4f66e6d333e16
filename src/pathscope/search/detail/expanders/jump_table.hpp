#pragma once

#include "pathscope/search/detail/prepared.hpp"
#include <span>
#include <vector>

namespace pathscope::detail {

/// What jump point search knows of a map: where a path may have to turn, and for each cell and
/// direction how far it is to the next such cell, or to a dead end.
///
/// A *branching* direction looks to its sides after every step. Those are the diagonals or, with 4
/// moves, north and south.
class JumpTable {
public:
    static constexpr std::uint64_t kBytesPerCell = kDirectionCount;

    /// Returns null if it was told to stop, or the memory is not there.
    static std::shared_ptr<JumpTable> make(const Prepared& map, const KeepGoing& keepGoing);
    /// Brings the table up to date with a map that has changed at these cells.
    void update(const Prepared& map, std::span<const Cell> edited);

    /// The steps worth taking after arriving this way: straight on, a branching direction's sides,
    /// and those that a wall forces because no other route to them is as short.
    DirectionSet onward(Direction arrival, DirectionSet freeNeighbors) const {
        return onward_[indexOf(arrival)][freeNeighbors];
    }
    /// The directions in which a jump point lies ahead.
    DirectionSet towardJumpPoints(std::size_t cell) const {
        std::uint64_t codes = 0;
        for (unsigned direction = 0; direction < kDirectionCount; ++direction)
            codes |= std::uint64_t{codes_[cell * kDirectionCount + direction]} << 8 * direction;
        // The product gathers each byte's lowest bit in the top byte.
        return static_cast<DirectionSet>((codes & 0x0101010101010101U) * 0x0102040810204080U >>
                                         56U);
    }

    struct Stop {
        int distance;
        /// Whether it is a jump point. If not, the way ends there.
        bool isJumpPoint;
    };

    Stop scan(std::size_t cell, Direction direction) const {
        const std::uint8_t* code = codes_.data() + cell * kDirectionCount + indexOf(direction);
        int distance = 0;
        for (; *code >= kFarther; code += strides_[indexOf(direction)] * kLongest) [[unlikely]]
            distance += kLongest;
        return {distance + *code / 2, *code % 2 != 0};
    }

    std::size_t bytes() const { return codes_.bytes(); }
    double preparationSeconds() const { return seconds_; }

private:
    /// A code is twice the distance, plus 1 for a jump point. From kFarther up, it says that the
    /// distance is more than kLongest, and to look again after that many steps.
    static constexpr int kLongest = 126;
    static constexpr std::uint8_t kFarther = 2 * (kLongest + 1);

    void planSteps(const Prepared& map);
    /// The code of a cell, from those of the cell ahead.
    std::uint8_t codeOf(const Prepared& map, std::size_t cell, Direction direction) const;
    /// Works out a cell's code anew, and those behind it for as long as they change. Adds the cells
    /// that gain or lose a jump point ahead to `flipped`.
    void updateBackFrom(const Prepared& map, Cell cell, Direction direction,
                        std::vector<Cell>& flipped);
    /// Fills in one direction of one row. The row ahead and the direction's sides are filled in.
    void fillRow(const Prepared& map, int y, Direction direction);

    std::array<MoveTable, kDirectionCount> forced_{};
    std::array<MoveTable, kDirectionCount> onward_{};
    std::array<DirectionSet, kDirectionCount> sides_{};
    /// How far a step moves in `codes_`.
    std::array<std::ptrdiff_t, kDirectionCount> strides_{};
    ZeroedArray<std::uint8_t> codes_;
    double seconds_ = 0;
};

} // namespace pathscope::detail
