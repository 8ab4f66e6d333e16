#pragma once

#include "pathscope/search/detail/expanders/improving_directions.hpp"
#include "pathscope/search/detail/search_state.hpp"

namespace pathscope::detail {

/// Examines a cell's neighbors, for any heuristic. Without kTerrain every free cell costs 1.
template <class Estimate, bool kTerrain> class NeighborExpander {
public:
    NeighborExpander(const Prepared& map, const Estimate& estimate, const NodeView& nodes)
        : map_(map), estimate_(estimate), terrain_(map.grid->cells().data()),
          freeNeighbors_(map.grid->freeNeighbors().data()),
          width_(static_cast<std::size_t>(map.grid->width())), size_(map.grid->size()),
          closedMask_(map.options.reopen ? 0 : Node::kClosedBit) {
        for (const Direction direction : kDirections) {
            const Cell offset = offsetOf(direction);
            steps_[indexOf(direction)] = {nodes.distance(offset), map.scale.step(direction),
                                          packedOffset(offset)};
        }
    }

    template <class Open, class Listener>
    void expand(const NodeView& nodes, PackedCell cell, std::uint64_t* slot, Node node, Open& open,
                Listener& listener) const {
        const std::size_t index = indexIn(cell, width_);
        const DirectionSet legal = map_.moves[freeNeighbors_[index]];
        // NOLINTNEXTLINE(cppcoreguidelines-pro-type-member-init): only terrain uses and fills it
        std::array<Fixed, kDirectionCount> costs;
        if constexpr (kTerrain) priceSteps(index, legal, node.g(), costs);
        const auto costVia = [&](Direction direction) {
            return kTerrain ? costs[indexOf(direction)] : node.g() + map_.scale.step(direction);
        };

        for (DirectionList list =
                 map_.inOrder[legal & improvingDirections(nodes, slot, costVia, closedMask_)];
             list != 0; list = restOf(list)) {
            const Direction direction = firstOf(list);
            const Step& step = steps_[indexOf(direction)];
            const auto neighbor =
                static_cast<PackedCell>(static_cast<std::int32_t>(cell) + step.offset);
            const Fixed g = kTerrain ? costs[indexOf(direction)] : node.g() + step.cost;
            if constexpr (requires { estimate_.expect(Cell{}, direction); })
                estimate_.expect(unpack(neighbor), direction);
            const Fixed h = estimate_(unpack(neighbor));
            std::uint64_t* const target = slot + step.distance;
            open.push(neighbor, unpack(neighbor), g, g + h);
            nodes.write(target, Node::open(g, direction));
            listener.open(neighbor, static_cast<double>(g), static_cast<double>(h));
        }
    }

private:
    struct Step {
        std::ptrdiff_t distance = 0;
        Fixed cost = 0;
        std::int32_t offset = 0;
    };

    /// Works out the G of each step. That of an illegal one means nothing.
    void priceSteps(std::size_t index, DirectionSet legal, Fixed g,
                    std::array<Fixed, kDirectionCount>& costs) const {
        const auto distanceOf = [&](Direction direction) {
            return offsetOf(direction).y * static_cast<std::ptrdiff_t>(width_) +
                   offsetOf(direction).x;
        };
        const Terrain* here = terrain_ + index;
        // Away from the first and last rows, every step lands inside the table, legal or not.
        if (index > width_ && index + width_ + 1 < size_ && map_.scale.hasWholeSteps()) [[likely]]
            return forEachDirectionUnrolled([&](Direction direction) {
                costs[indexOf(direction)] =
                    g + map_.scale.wholeStep(direction, here[distanceOf(direction)]);
            });
        for (const Direction direction : kDirections)
            costs[indexOf(direction)] =
                has(legal, direction) ? g + map_.scale.step(direction, here[distanceOf(direction)])
                                      : 0;
    }

    const Prepared& map_;
    const Estimate& estimate_;
    const Terrain* terrain_;
    const DirectionSet* freeNeighbors_;
    std::size_t width_;
    std::size_t size_;
    std::uint64_t closedMask_;
    std::array<Step, kDirectionCount> steps_{};
};

} // namespace pathscope::detail
