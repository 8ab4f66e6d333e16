#pragma once

#include "pathscope/search/detail/heuristics/linear_estimate.hpp"
#include "pathscope/search/detail/spaces/space.hpp"

namespace pathscope::detail {

struct Prepared;

/// Square cells, with four or eight neighbors each.
class SquareSpace final : public Space {
public:
    /// Takes the grid, the rules and the cost scale from `map`, and keeps no reference to it.
    explicit SquareSpace(const Prepared& map);

    std::span<const Arc> edgesFrom(NodeId node, ArcBuffer& buffer) const override;
    std::span<const Arc> edgesInto(NodeId node, ArcBuffer& buffer) const override;
    Judgment judge(NodeId from, Cell to) const override;
    std::vector<Neighbor> neighborsOf(Cell cell) const override;
    Fixed openGroundCost(Cell from, Cell to) const override { return openGround_(from - to); }

private:
    template <bool kIncoming> std::span<const Arc> arcsOf(NodeId node, ArcBuffer& buffer) const;

    /// The map before the agent's size was taken into account.
    std::shared_ptr<const GridData> source_;
    CostScale scale_;
    TerrainRule terrainRule_;
    MoveTable moves_;
    /// The directions that the rules allow, in the order in which they are examined.
    std::vector<Direction> directions_;
    LinearEstimate openGround_;
    /// Where all ground costs 1: the arcs from node 0 if nothing were in the way, and those into
    /// it. Otherwise these are empty.
    std::vector<Arc> plainArcsFrom_;
    std::vector<Arc> plainArcsInto_;
};

/// Octile or Manhattan, at prices that no step on this map undercuts.
LinearEstimate openGroundBound(const Prepared& map);

} // namespace pathscope::detail
