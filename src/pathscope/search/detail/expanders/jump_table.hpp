#pragma once

#include "pathscope/base/detail/prefetch.hpp"
#include "pathscope/search/detail/packed_cell.hpp"
#include "pathscope/search/detail/prepared.hpp"
#include "pathscope/search/detail/spaces/legs.hpp"
#include <bit>
#include <optional>
#include <span>
#include <vector>

namespace pathscope::detail {

/// The direction of an offset that is straight or diagonal.
constexpr Direction directionAlong(Cell offset) {
    using enum Direction;
    constexpr std::array kBySigns = {NW, N, NE, W, N, E, SW, S, SE};
    const auto side = [](int value) -> std::size_t {
        return (value >= 0 ? 1U : 0U) + (value > 0 ? 1U : 0U);
    };
    return kBySigns[3 * side(offset.y) + side(offset.x)];
}

constexpr Cell afterSteps(Cell from, Direction direction, int count) {
    return from + Cell{count * offsetOf(direction).x, count * offsetOf(direction).y};
}

/// For each set of free neighbors, whether a cell that has them is a *corner*: one at which a wall
/// can force a path to turn.
std::array<bool, 256> findCornerSets(const MovementRules& rules);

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
    /// Mending around more edits than this would take longer than a new table.
    static std::size_t mostEditsToMend(const GridData& grid) { return 64 + grid.size() / 256; }
    /// Brings the table up to date with a map that has changed at these cells.
    void update(const Prepared& map, std::span<const Cell> edited);
    /// The table of a map that has the size and the rules of this one's, and may have other walls.
    /// It is a mended copy if few of them differ. Returns null as make does.
    std::shared_ptr<JumpTable> updatedFor(const Prepared& map, const KeepGoing& keepGoing) const;

    /// The steps worth taking after arriving this way: straight on, a branching direction's sides,
    /// and those that a wall forces because no other route to them is as short.
    DirectionSet onward(Direction arrival, DirectionSet freeNeighbors) const {
        return onward_[indexOf(arrival)][freeNeighbors];
    }
    /// The directions in which a jump point lies ahead.
    DirectionSet towardJumpPoints(std::size_t cell) const { return lowestBitsOf(codesAt(cell)); }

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

    /// A jump to a corner, or to the goal: steps in a branching direction, and then to one side.
    struct Jump {
        Cell to;
        int branchingSteps = 0;
        int otherSteps = 0;
    };
    /// How many steps were followed in each direction.
    using Reach = std::array<int, kDirectionCount>;

    /// Calls visit(jump) for each corner that lies ahead in these directions. A cell that is a jump
    /// point only because it sees a corner from the side is passed, and that corner is visited.
    /// isForced(index, direction) says whether a diagonal must stop at a cell all the same.
    template <class IsForced, class Visit>
    Reach forEachCorner(Cell from, DirectionSet directions, const IsForced& isForced,
                        const Visit& visit) const {
        Reach reach{};
        for (unsigned rest = directions; rest != 0; rest &= rest - 1) {
            const auto number = static_cast<unsigned>(std::countr_zero(rest));
            const auto direction = static_cast<Direction>(number);
            for (Stop stop = scan(placeOf(from), direction);;) {
                const int steps = reach[number] += stop.distance;
                if (!stop.isJumpPoint) break;
                const Cell cell = afterSteps(from, direction, steps);
                if (sides_[number] == 0) {
                    visit(Jump{cell, 0, steps});
                    break;
                }
                const std::size_t index = placeOf(cell);
                if (cutsCorners_ && isForced(index, direction)) {
                    visit(Jump{cell, steps, 0});
                    break;
                }
                stop = scan(index, direction);
                for (const unsigned sides :
                     {unsigned{sides_[number]}, sides_[number] & (sides_[number] - 1U)}) {
                    const auto side = static_cast<Direction>(std::countr_zero(sides));
                    if (const Stop aside = scan(index, side); aside.isJumpPoint)
                        visit(Jump{afterSteps(cell, side, aside.distance), steps, aside.distance});
                }
            }
        }
        return reach;
    }
    /// The jump to a cell that forEachCorner, which returned `reach`, saw on its way.
    std::optional<Jump> jumpTo(Cell from, const Reach& reach, Cell to) const {
        const Cell bend = bendOfJump(from, to, moves_);
        const auto lengthOf = [](Cell run) { return std::max(std::abs(run.x), std::abs(run.y)); };
        const Jump jump{to, lengthOf(bend - from), lengthOf(to - bend)};
        if (jump.branchingSteps > reach[indexOf(directionAlong(bend - from))]) return std::nullopt;
        const Direction last = directionAlong(to - bend);
        const int room = bend == from ? reach[indexOf(last)] : scan(placeOf(bend), last).distance;
        return jump.otherSteps <= room ? std::optional(jump) : std::nullopt;
    }
    /// Starts to load the cell's codes.
    void expectScanFrom(Cell cell) const { prefetch(&codes_[placeOf(cell) * kDirectionCount]); }
    bool isForced(Direction arrival, DirectionSet freeNeighbors) const {
        return forced_[indexOf(arrival)][freeNeighbors] != 0;
    }

    std::size_t bytes() const { return codes_.bytes(); }
    double preparationSeconds() const { return seconds_; }

private:
    /// A code is twice the distance, plus 1 for a jump point. From kFarther up, it says that the
    /// distance is more than kLongest, and to look again after that many steps.
    static constexpr int kLongest = 126;
    static constexpr std::uint8_t kFarther = 2 * (kLongest + 1);
    static constexpr std::uint8_t kNextIsJumpPoint = 3;

    /// A cell's eight codes, the first in the lowest byte.
    std::uint64_t codesAt(std::size_t cell) const {
        std::uint64_t codes = 0;
        for (unsigned direction = 0; direction < kDirectionCount; ++direction)
            codes |= std::uint64_t{codes_[cell * kDirectionCount + direction]} << 8 * direction;
        return codes;
    }
    static DirectionSet lowestBitsOf(std::uint64_t bytes) {
        // The product gathers each byte's lowest bit in the top byte.
        return static_cast<DirectionSet>((bytes & 0x0101010101010101U) * 0x0102040810204080U >>
                                         56U);
    }
    std::size_t placeOf(Cell cell) const { return indexIn(pack(cell), width_); }
    /// The cells whose legal steps are no longer those of the table. Nothing if there are more than
    /// `most`.
    std::optional<std::vector<Cell>> findChanged(const Prepared& map, std::size_t most) const;
    void planSteps(const Prepared& map);
    /// The code of a legal step to a cell that has these codes, and at which no wall forces a turn.
    static std::uint8_t codeBehind(const std::uint8_t* ahead, unsigned direction, unsigned sides);
    /// The code of a cell, from the map and the codes of the cell ahead.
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
    std::size_t width_ = 0;
    Moves moves_ = Moves::Eight;
    /// Only then can a wall force a turn after a diagonal step.
    bool cutsCorners_ = false;
    ZeroedArray<std::uint8_t> codes_;
    double seconds_ = 0;
};

} // namespace pathscope::detail
