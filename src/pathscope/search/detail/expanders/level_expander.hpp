#pragma once

#include "pathscope/search/detail/expanders/improving_directions.hpp"
#include "pathscope/search/detail/search_state.hpp"

namespace pathscope::detail {

/// Examines a cell's neighbors for a LevelQueue. H is consistent there, so a closed cell is never
/// improved and needs no test.
///
/// The next cell is mostly one that this step opens, so the steps form one long chain of loads. The
/// directions and the sector are therefore chosen by branches, which the processor guesses and runs
/// ahead of. That is a quarter faster than looking them up.
class LevelExpander {
public:
    LevelExpander(const Prepared& map, const LevelPlan& plan, const LinearEstimate& estimate,
                  const NodeView& nodes)
        : map_(map), plan_(plan), estimate_(estimate),
          freeNeighbors_(map.grid->freeNeighbors().data()),
          width_(static_cast<std::size_t>(map.grid->width())), straight_(map.scale.straight()),
          diagonal_(map.scale.diagonal()), hasUsualOrder_(map.options.neighbors == kDirections),
          moves_(plan.moves[0].data()) {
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
        if (const std::size_t sector = LevelPlan::sectorOf(unpack(cell) - estimate_.goal);
            sector != sector_) {
            sector_ = sector;
            moves_ = plan_.moves[sector].data();
        }
        const LevelPlan::Move* const moves = moves_;
        const LevelQueue::Entry entry = open.entryFor(cell);
        const std::uint64_t g = Node::open(node.g(), Direction::N).bits();

        const auto openToward = [&](unsigned direction) {
            std::uint64_t* const target = slot + distances_[direction];
            const std::uint64_t word = g + steps_[direction];
            const LevelQueue::Entry next = entry + moves[direction].delta;
            open.push(moves[direction].lane, next);
            *target = word;
            const PackedCell neighbor = LevelQueue::cellOf(next);
            listener.open(neighbor, static_cast<double>(Node(word - nodes.base).g()),
                          static_cast<double>(estimate_(unpack(neighbor))));
        };
        if (hasUsualOrder_) [[likely]]
            return forEachDirectionUnrolled([&](Direction direction) {
                if ((improving & bitOf(direction)) != 0) openToward(indexOf(direction));
            });
        for (DirectionList list = map_.inOrder[improving]; list != 0; list = restOf(list))
            openToward(indexOf(firstOf(list)));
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
    bool hasUsualOrder_;
    /// The sector of the last cell, and what the steps do there.
    mutable std::size_t sector_ = 0;
    mutable const LevelPlan::Move* moves_;
    std::array<std::ptrdiff_t, kDirectionCount> distances_{};
    /// What a step adds to a node's G to make the stored word of its neighbor.
    std::array<std::uint64_t, kDirectionCount> steps_{};
};

} // namespace pathscope::detail
