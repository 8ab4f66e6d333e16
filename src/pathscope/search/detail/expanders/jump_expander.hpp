#pragma once

#include "pathscope/search/detail/expanders/jump_table.hpp"
#include "pathscope/search/detail/expanders/opener.hpp"

namespace pathscope::detail {

/// Jump point search: of the many equal paths across open ground it follows only the one that
/// takes its diagonals first, and opens only the cells where that one may turn.
class JumpExpander {
public:
    explicit JumpExpander(SearchState& state)
        : map_(*state.map), grid_(*map_.grid), table_(*map_.jumps), start_(state.start),
          goal_(state.goal), opener_(state) {}

    template <class Listener>
    void expand(const NodeView& /*nodes*/, PackedCell cell, std::uint64_t* /*slot*/, Node node,
                OpenList& /*open*/, Listener& listener) const {
        const Cell here = unpack(cell);
        const DirectionSet free = grid_.freeNeighbors(here);
        const unsigned wanted =
            here == start_ ? 0xFFU
                           : kOnward[indexOf(node.arrival())] | table_.forced(node.arrival(), free);
        for (DirectionList list = map_.inOrder[wanted & map_.moves[free]]; list != 0;
             list = restOf(list)) {
            const Direction direction = firstOf(list);
            const int length = jump(here, direction);
            const Cell landing =
                here + Cell{length * offsetOf(direction).x, length * offsetOf(direction).y};
            if (const Fixed g = node.g() + length * map_.scale.step(direction);
                length > 0 && opener_.accepts(landing, g))
                opener_.open(landing, Node::open(g, direction), cell, listener);
        }
    }

private:
    /// The direction itself and, for a diagonal, its two straight parts.
    static constexpr std::array<DirectionSet, kDirectionCount> kOnward = {0x01, 0x02, 0x04, 0x08,
                                                                          0x13, 0x26, 0x4C, 0x89};

    /// How many steps away the next jump point is, or 0. The first step is legal.
    int jump(Cell from, Direction direction) const {
        using enum Direction;
        switch (direction) {
        case N: return jumpStraight<N>(from);
        case E: return jumpStraight<E>(from);
        case S: return jumpStraight<S>(from);
        case W: return jumpStraight<W>(from);
        case NE: return jumpDiagonally<NE, E, N>(from);
        case SE: return jumpDiagonally<SE, E, S>(from);
        case SW: return jumpDiagonally<SW, W, S>(from);
        default: return jumpDiagonally<NW, W, N>(from);
        }
    }

    template <Direction kDirection> int jumpStraight(Cell from) const {
        constexpr Cell kAhead = offsetOf(kDirection);
        const auto [distance, isForced] = table_.scan<kDirection>(from);
        if (kAhead.x == 0 ? goal_.x == from.x : goal_.y == from.y) [[unlikely]] {
            const int toGoal = (goal_.x - from.x) * kAhead.x + (goal_.y - from.y) * kAhead.y;
            if (toGoal > 0 && toGoal <= distance) return toGoal;
        }
        return isForced ? distance : 0;
    }

    template <Direction kDirection, Direction kSideways, Direction kUpright>
    int jumpDiagonally(Cell cell) const {
        for (int length = 1;; ++length) {
            cell = cell + offsetOf(kDirection);
            const DirectionSet free = grid_.freeNeighbors(cell);
            if (cell == goal_ || table_.forced(kDirection, free) != 0 ||
                (has(free, kSideways) && jumpStraight<kSideways>(cell) != 0) ||
                (has(free, kUpright) && jumpStraight<kUpright>(cell) != 0))
                return length;
            if (!has(map_.moves[free], kDirection)) return 0;
        }
    }

    const Prepared& map_;
    const GridData& grid_;
    const JumpTable& table_;
    Cell start_;
    Cell goal_;
    Opener opener_;
};

} // namespace pathscope::detail
