#pragma once

#include "pathscope/search/detail/search_state.hpp"

#include <utility>

namespace pathscope::detail {

/// The directions in which a step would lower a neighbor's G, legal or not. All eight are
/// compared without a branch, because which of them pass is unpredictable.
template <class CostVia>
inline unsigned improvingDirections(const NodeView& nodes, const std::uint64_t* slot,
                                    const CostVia& costVia) {
    unsigned set = 0;
    // Doubling and adding compiles to one add-with-carry for each neighbor.
    const auto add = [&](Direction direction) {
        set +=
            set +
            (nodes.read(slot + nodes.distance(offsetOf(direction))).isImprovedBy(costVia(direction))
                 ? 1U
                 : 0U);
    };
    [&]<unsigned... kIndex>(std::integer_sequence<unsigned, kIndex...>) {
        (add(kDirections[kDirectionCount - 1 - kIndex]), ...);
    }(std::make_integer_sequence<unsigned, kDirectionCount>{});
    return set;
}

/// Examines a cell's neighbors, for any heuristic. Without kTerrain every free cell costs 1.
template <class Estimate, bool kTerrain> class NeighborExpander {
public:
    NeighborExpander(const Prepared& map, const Estimate& estimate)
        : map_(map), estimate_(estimate), terrain_(map.grid->cells().data()),
          freeNeighbors_(map.grid->freeNeighbors().data()),
          width_(static_cast<std::size_t>(map.grid->width())), reopens_(map.options.reopen) {}

    template <class Listener>
    void expand(const NodeView& nodes, PackedCell cell, std::uint64_t* slot, Node node,
                OpenList& open, Listener& listener) const {
        const std::size_t index = indexIn(cell, width_);
        const DirectionSet legal = map_.moves[freeNeighbors_[index]];
        const auto costVia = [&](Direction direction) {
            if constexpr (kTerrain) {
                // An illegal step reads the cell itself, which is never outside the grid.
                const Cell offset = offsetOf(direction);
                const std::ptrdiff_t distance =
                    offset.y * static_cast<std::ptrdiff_t>(width_) + offset.x;
                const std::ptrdiff_t isLegal = legal >> indexOf(direction) & 1;
                return node.g() +
                       map_.scale.step(direction, (terrain_ + index)[distance * isLegal]);
            } else {
                return node.g() + map_.scale.step(direction);
            }
        };

        for (DirectionList list = map_.inOrder[legal & improvingDirections(nodes, slot, costVia)];
             list != 0; list = restOf(list)) {
            const Direction direction = firstOf(list);
            std::uint64_t* neighborSlot = slot + nodes.distance(offsetOf(direction));
            const Node known = nodes.read(neighborSlot);
            if (!reopens_ && known.isSeenAndClosed()) continue;
            const Cell neighbor = unpack(cell) + offsetOf(direction);
            const Fixed g = costVia(direction);
            const Fixed h = estimate_(neighbor);
            nodes.write(neighborSlot, Node::open(g, direction));
            open.push(pack(neighbor), g, g + h);
            listener.open(pack(neighbor), static_cast<double>(g), static_cast<double>(h));
        }
    }

private:
    const Prepared& map_;
    const Estimate& estimate_;
    const Terrain* terrain_;
    const DirectionSet* freeNeighbors_;
    std::size_t width_;
    bool reopens_;
};

} // namespace pathscope::detail
