#include "pathscope/search/detail/spaces/hex_space.hpp"

#include "pathscope/search/detail/prepared.hpp"

namespace pathscope::detail {

HexSpace::HexSpace(const Prepared& map)
    : Space(map.grid), geometry_{map.options.movement.hex, map.coordinates()}, scale_(map.scale),
      terrainRule_(map.options.movement.terrainRule),
      cheapestStep_(map.cheapestStep(Direction::E)) {
    for (std::size_t parity = 0; parity < moves_.size(); ++parity) {
        const Cell cell{static_cast<int>(parity), static_cast<int>(parity)};
        std::size_t count = 0;
        for (const Direction heading : map.options.neighbors)
            for (std::size_t step = 0; step < kAxialSteps.size(); ++step)
                if (geometry_.heading(step) == heading)
                    moves_[parity][count++] = {
                        heading,
                        directionOf(geometry_.neighbor(cell, step) - cell).value_or(heading)};
        for (std::size_t free = 0; free < legal_[parity].size(); ++free)
            for (std::size_t move = 0; move < count; ++move)
                if (has(static_cast<DirectionSet>(free), moves_[parity][move].onGrid))
                    legal_[parity][free] |= static_cast<std::uint8_t>(1U << move);
    }
}

template <bool kIncoming>
std::span<const Arc> HexSpace::arcsOf(NodeId node, ArcBuffer& buffer) const {
    const Cell cell = cellOf(node);
    const DirectionSet free = grid().freeNeighbors(cell);
    buffer.clear();
    for (const Move move : movesFrom(cell)) {
        if (!has(free, move.onGrid)) continue;
        const Cell other = cell + offsetOf(move.onGrid);
        buffer.push_back(kIncoming
                             ? Arc{nodeAt(other), opposite(move.heading), stepCost(other, cell)}
                             : Arc{nodeAt(other), move.heading, stepCost(cell, other)});
    }
    return buffer;
}

std::span<const Arc> HexSpace::edgesFrom(NodeId node, ArcBuffer& buffer) const {
    return arcsOf<false>(node, buffer);
}

std::span<const Arc> HexSpace::edgesInto(NodeId node, ArcBuffer& buffer) const {
    return arcsOf<true>(node, buffer);
}

Judgment HexSpace::judge(NodeId from, Cell to) const {
    if (!grid().isFree(to)) return {grid().contains(to) ? Obstacle::Wall : Obstacle::OffMap};
    const Cell cell = cellOf(from);
    const Heading heading = geometry_.headingBetween(cell, to);
    if (!heading) return {cell == to ? Obstacle::SameCell : Obstacle::NotNeighbors};
    return {std::nullopt, {nodeAt(to), heading, stepCost(cell, to)}};
}

std::vector<Neighbor> HexSpace::neighborsOf(Cell cell) const {
    std::vector<Neighbor> neighbors;
    neighbors.reserve(kAxialSteps.size());
    for (const Move move : movesFrom(cell))
        neighbors.push_back({cell + offsetOf(move.onGrid), move.heading});
    return neighbors;
}

} // namespace pathscope::detail
