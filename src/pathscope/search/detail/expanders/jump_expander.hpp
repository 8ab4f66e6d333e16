#pragma once

#include "pathscope/search/detail/expanders/jump_table.hpp"
#include "pathscope/search/detail/search_state.hpp"

namespace pathscope::detail {

/// Jump point search: of the many equal paths across open ground it follows only the one that
/// takes its branching steps first, and opens only the cells where that one may turn.
template <class Estimate> class JumpExpander {
public:
    JumpExpander(SearchState& state, const Estimate& estimate)
        : state_(state), map_(*state.map), grid_(*map_.grid), table_(*map_.jumps),
          estimate_(estimate), goal_(state.goal), reopens_(map_.options.reopen),
          hasFourMoves_(map_.options.movement.moves == Moves::Four) {}

    template <class Open, class Listener>
    void expand(const NodeView& nodes, PackedCell cell, std::uint64_t* /*slot*/, Node node,
                Open& open, Listener& listener) const {
        const Cell here = unpack(cell);
        const std::size_t index = grid_.indexOf(here);
        const DirectionSet free = grid_.freeNeighbors()[index];
        const DirectionSet wanted =
            cell == state_.startKey ? map_.moves[free] : table_.onward(node.arrival(), free);
        const Approach approach = approachFrom(here, wanted);
        const unsigned jumping = (table_.towardJumpPoints(index) & wanted) | approach.directions;
        for (DirectionList list = map_.inOrder[jumping]; list != 0; list = restOf(list)) {
            const Direction direction = firstOf(list);
            const int length = has(approach.directions, direction)
                                   ? approach.length
                                   : table_.scan(index, direction).distance;
            const Cell landing = afterSteps(here, direction, length);
            const Fixed g = node.g() + length * map_.scale.step(direction);
            std::uint64_t* slot = nodes.slot(pack(landing));
            const Node known = nodes.read(slot);
            if (!known.isImprovedBy(g) || (!reopens_ && known.isSeenAndClosed())) continue;
            const Fixed h = estimate_(landing);
            nodes.write(slot, Node::open(g, direction));
            state_.farthestG = std::max(state_.farthestG, g);
            open.push(pack(landing), landing, g, g + h);
            listener.open(pack(landing), static_cast<double>(g), static_cast<double>(h));
        }
    }

private:
    /// A jump that the goal cuts short: to the goal itself, or to a cell that sees it from the
    /// side.
    struct Approach {
        DirectionSet directions = 0;
        int length = 0;
    };

    /// Only one direction can lead to the goal that way.
    Approach approachFrom(Cell here, DirectionSet wanted) const {
        const Cell offset = goal_ - here;
        const Direction direction =
            directionAlong(hasFourMoves_ && offset.y != 0 ? Cell{0, offset.y} : offset);
        const int across = std::abs(offset.x);
        const int down = std::abs(offset.y);
        const int longer = std::max(across, down);
        const int branching = hasFourMoves_ ? down : std::min(across, down);
        const int length = branching > 0 ? branching : longer;
        if (length > table_.scan(grid_.indexOf(here), direction).distance ||
            !has(wanted, direction))
            return {};
        const Cell corner = afterSteps(here, direction, length);
        const Cell rest = goal_ - corner;
        if (std::abs(rest.x + rest.y) >
            table_.scan(grid_.indexOf(corner), directionAlong(rest)).distance)
            return {};
        return {bitOf(direction), length};
    }

    SearchState& state_;
    const Prepared& map_;
    const GridData& grid_;
    const JumpTable& table_;
    const Estimate& estimate_;
    Cell goal_;
    bool reopens_;
    bool hasFourMoves_;
};

} // namespace pathscope::detail
