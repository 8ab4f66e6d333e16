#pragma once

#include "pathscope/grid/detail/worlds/hex_geometry.hpp"
#include "pathscope/search/detail/spaces/space.hpp"
#include <array>

namespace pathscope::detail {

struct Prepared;

/// Hexagonal cells, with six neighbors each.
class HexSpace final : public Space {
public:
    /// Takes the grid, the rules and the cost scale from `map`, and keeps no reference to it.
    explicit HexSpace(const Prepared& map);

    std::span<const Arc> edgesFrom(NodeId node, ArcBuffer& buffer) const override;
    std::span<const Arc> edgesInto(NodeId node, ArcBuffer& buffer) const override;
    Judgment judge(NodeId from, Cell to) const override;
    std::vector<Neighbor> neighborsOf(Cell cell) const override;
    Fixed openGroundCost(Cell from, Cell to) const override {
        return cheapestStep_ * geometry_.distance(from, to);
    }

    struct Move {
        Direction heading;
        /// The step as rows and columns count it, which is always one of the eight on squares.
        Direction onGrid;
    };
    /// The six moves from a cell, in the order in which they are examined.
    const std::array<Move, 6>& movesFrom(Cell cell) const { return moves_[parityOf(cell)]; }
    /// A bit for each of those moves that leads to one of the free neighbors.
    unsigned legalMoves(Cell cell, DirectionSet free) const { return legal_[parityOf(cell)][free]; }

private:
    std::size_t parityOf(Cell cell) const {
        return static_cast<unsigned>(isFlatTopped(geometry_.layout) ? cell.x : cell.y) % 2;
    }
    template <bool kIncoming> std::span<const Arc> arcsOf(NodeId node, ArcBuffer& buffer) const;
    Fixed stepCost(Cell from, Cell to) const {
        return scale_.step(Direction::E, terrainRule_, grid().at(from), grid().at(to));
    }

    HexGeometry geometry_;
    CostScale scale_;
    TerrainRule terrainRule_;
    Fixed cheapestStep_;
    /// For the even and the odd rows, or columns, of the grid.
    std::array<std::array<Move, 6>, 2> moves_{};
    std::array<std::array<std::uint8_t, 256>, 2> legal_{};
};

} // namespace pathscope::detail
