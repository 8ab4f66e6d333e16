#pragma once

#include "pathscope/search/detail/expanders/neighbor_expander.hpp"

namespace pathscope::detail {

/// Examines a cell's neighbors for a LevelQueue. H is consistent there, so a closed cell is never
/// improved and needs no test.
class LevelExpander {
public:
    LevelExpander(const Prepared& map, const LevelPlan& plan, const LinearEstimate& estimate,
                  const NodeView& nodes)
        : map_(map), plan_(plan), estimate_(estimate),
          freeNeighbors_(map.grid->freeNeighbors().data()),
          width_(static_cast<std::size_t>(map.grid->width())), straight_(map.scale.straight()),
          diagonal_(map.scale.diagonal()) {
        for (const Direction direction : kDirections) {
            distances_[indexOf(direction)] = nodes.distance(offsetOf(direction));
            steps_[indexOf(direction)] =
                Node::open(map.scale.step(direction), direction).bits() + nodes.base;
        }
    }

    template <class Listener>
    void expand(const NodeView& nodes, PackedCell cell, std::uint64_t* slot, Node node,
                LevelQueue& open, Listener& listener) const {
        const auto costVia = [&](Direction direction) {
            return node.g() + (isDiagonal(direction) ? diagonal_ : straight_);
        };
        const unsigned improving = improvingDirections(nodes, slot, costVia) &
                                   map_.moves[freeNeighbors_[indexIn(cell, width_)]];
        const auto& moves = plan_.moves[LevelPlan::sectorOf(unpack(cell) - estimate_.goal)];
        const LevelQueue::Entry entry = open.entryFor(cell);
        const std::uint64_t g = Node::open(node.g(), Direction::N).bits();

        for (DirectionList list = map_.inOrder[improving]; list != 0; list = restOf(list)) {
            const unsigned direction = indexOf(firstOf(list));
            slot[distances_[direction]] = g + steps_[direction];
            const LevelQueue::Entry next = entry + moves[direction].delta;
            open.push(moves[direction].lane, next);
            const PackedCell neighbor = LevelQueue::cellOf(next);
            listener.open(neighbor,
                          static_cast<double>(Node(g + steps_[direction] - nodes.base).g()),
                          static_cast<double>(estimate_(unpack(neighbor))));
        }
    }

private:
    const Prepared& map_;
    const LevelPlan& plan_;
    LinearEstimate estimate_;
    const DirectionSet* freeNeighbors_;
    std::size_t width_;
    Fixed straight_;
    Fixed diagonal_;
    std::array<std::ptrdiff_t, kDirectionCount> distances_{};
    /// What a step adds to a node's G to make the stored word of its neighbor.
    std::array<std::uint64_t, kDirectionCount> steps_{};
};

} // namespace pathscope::detail
