#include "pathscope/search/detail/spaces/square_space.hpp"

#include "pathscope/search/detail/prepared.hpp"

namespace pathscope::detail {

LinearEstimate openGroundBound(const Prepared& map) {
    const Fixed straight = map.cheapestStep(Direction::E);
    const Fixed diagonal = map.options.movement.moves == Moves::Four
                               ? 2 * straight
                               : std::min(map.cheapestStep(Direction::NE), 2 * straight);
    return {std::min(straight, diagonal), diagonal - std::min(straight, diagonal)};
}

SquareSpace::SquareSpace(const Prepared& map)
    : Space(map.grid), source_(map.source), scale_(map.scale),
      terrainRule_(map.options.movement.terrainRule), moves_(map.moves),
      openGround_(openGroundBound(map)) {
    for (const Direction direction : map.options.neighbors)
        if (!isDiagonal(direction) || map.options.movement.moves == Moves::Eight)
            directions_.push_back(direction);
    if (!map.terrain.isUniform()) return;
    for (const Direction direction : directions_) {
        const Cell offset = offsetOf(direction);
        const NodeId other{static_cast<std::uint32_t>(offset.y * grid().width() + offset.x)};
        const Fixed cost = scale_.step(direction, terrainRule_, {}, {});
        plainArcsFrom_.push_back({other, direction, cost});
        plainArcsInto_.push_back({other, opposite(direction), cost});
    }
}

template <bool kIncoming>
std::span<const Arc> SquareSpace::arcsOf(NodeId node, ArcBuffer& buffer) const {
    const std::size_t index = indexOf(node);
    const std::span<const Terrain> terrain = grid().cells();
    // On squares, a step is legal exactly when the step back is.
    const DirectionSet legal = moves_[grid().freeNeighbors()[index]];
    if (buffer.size() < kDirectionCount) buffer.resize(kDirectionCount);
    std::size_t count = 0;
    if (const std::vector<Arc>& plain = kIncoming ? plainArcsInto_ : plainArcsFrom_;
        !plain.empty()) {
        // An illegal arc is written too, and then overwritten, which needs no branch.
        Arc* const arcs = buffer.data();
        const Direction* direction = directions_.data();
        for (const Arc& arc : plain) {
            arcs[count] = arc;
            arcs[count].node = nodeNumbered(index + indexOf(arc.node));
            count += has(legal, *direction++) ? 1U : 0U;
        }
        return {arcs, count};
    }
    for (const Direction direction : directions_) {
        if (!has(legal, direction)) continue;
        const Cell offset = offsetOf(direction);
        const std::size_t other =
            index + static_cast<std::size_t>(offset.y * grid().width() + offset.x);
        buffer[count++] = {nodeNumbered(other), kIncoming ? opposite(direction) : direction,
                           scale_.step(direction, terrainRule_, terrain[kIncoming ? other : index],
                                       terrain[kIncoming ? index : other])};
    }
    return {buffer.data(), count};
}

std::span<const Arc> SquareSpace::edgesFrom(NodeId node, ArcBuffer& buffer) const {
    return arcsOf<false>(node, buffer);
}

std::span<const Arc> SquareSpace::edgesInto(NodeId node, ArcBuffer& buffer) const {
    return arcsOf<true>(node, buffer);
}

Judgment SquareSpace::judge(NodeId from, Cell to) const {
    if (!grid().contains(to)) return {Obstacle::OffMap};
    if (!grid().isFree(to)) return {source_->isFree(to) ? Obstacle::TooTight : Obstacle::Wall};
    const Cell cell = cellOf(from);
    const Heading heading = directionOf(to - cell);
    if (!heading) return {cell == to ? Obstacle::SameCell : Obstacle::NotNeighbors};
    if (!has(moves_[grid().freeNeighbors(cell)], *heading))
        return {directions_.size() < kDirectionCount ? Obstacle::DiagonalWithFourMoves
                                                     : Obstacle::CutsCorner};
    return {
        std::nullopt,
        {nodeAt(to), heading, scale_.step(*heading, terrainRule_, grid().at(cell), grid().at(to))}};
}

std::vector<Neighbor> SquareSpace::neighborsOf(Cell cell) const {
    std::vector<Neighbor> neighbors;
    neighbors.reserve(directions_.size());
    for (const Direction direction : directions_)
        neighbors.push_back({cell + offsetOf(direction), direction});
    return neighbors;
}

} // namespace pathscope::detail
