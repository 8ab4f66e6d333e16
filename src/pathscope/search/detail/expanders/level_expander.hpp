#pragma once

#include "pathscope/search/detail/expanders/improving_directions.hpp"
#include "pathscope/search/detail/search_state.hpp"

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

    template <class Open, class Listener>
    void expand(const NodeView& nodes, PackedCell cell, std::uint64_t* slot, Node node, Open& open,
                Listener& listener) const {
        if (plan_.isLarge) [[unlikely]]
            loadAhead(nodes, cell, node.arrival(), open.upcoming(cell));
        const auto costVia = [&](Direction direction) {
            return node.g() + (isDiagonal(direction) ? diagonal_ : straight_);
        };
        const unsigned improving = improvingDirections(nodes, slot, costVia, 0) &
                                   map_.moves[freeNeighbors_[indexIn(cell, width_)]];
        const auto& moves = plan_.moves[LevelPlan::sectorOf(unpack(cell) - estimate_.goal)];
        const LevelQueue::Entry entry = open.entryFor(cell);
        const std::uint64_t g = Node::open(node.g(), Direction::N).bits();

        for (DirectionList list = map_.inOrder[improving]; list != 0; list = restOf(list)) {
            const unsigned direction = indexOf(firstOf(list));
            std::uint64_t* const target = slot + distances_[direction];
            const std::uint64_t word = g + steps_[direction];
            const LevelQueue::Entry next = entry + moves[direction].delta;
            open.push(moves[direction].lane, next);
            *target = word;
            const PackedCell neighbor = LevelQueue::cellOf(next);
            listener.open(neighbor, static_cast<double>(Node(word - nodes.base).g()),
                          static_cast<double>(estimate_(unpack(neighbor))));
        }
    }

private:
    /// The search either runs straight on, or goes to a cell that waits in the level.
    void loadAhead(const NodeView& nodes, PackedCell cell, Direction arrival,
                   PackedCell waiting) const {
        constexpr int kSteps = 4;
        const Cell step = offsetOf(arrival);
        const PackedCell ahead =
            pack(map_.grid->nearestTo(unpack(cell) + Cell{kSteps * step.x, kSteps * step.y}));
        for (const PackedCell soon : {ahead, waiting}) {
            nodes.prefetchAround(nodes.slot(soon));
            prefetch(freeNeighbors_ + indexIn(soon, width_));
        }
    }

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
