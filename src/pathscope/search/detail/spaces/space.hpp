#pragma once

#include "pathscope/grid/detail/grid_data.hpp"
#include "pathscope/search/detail/cost_scale.hpp"

#include <memory>
#include <optional>
#include <span>
#include <vector>

namespace pathscope::detail {

// The one place that says which steps are legal, what they cost, and why the others are not.

/// A state of a search, numbered densely from 0.
enum class NodeId : std::uint32_t {};

constexpr std::size_t indexOf(NodeId node) { return static_cast<std::size_t>(node); }
constexpr NodeId nodeNumbered(std::size_t index) {
    return NodeId{static_cast<std::uint32_t>(index)};
}

/// The direction of a step. A step that is not between neighbors on a grid has none.
using Heading = std::optional<Direction>;

/// A legal step, and the node at its other end.
struct Arc {
    NodeId node{};
    Heading heading;
    Fixed cost = 0;
};

/// Room for the arcs of one node. A caller keeps it between calls, so that they do not allocate.
using ArcBuffer = std::vector<Arc>;

/// Why a step may not be taken.
enum class Obstacle : std::uint8_t {
    OffMap,
    Wall,
    /// The cell is free, and the agent is too large for it.
    TooTight,
    SameCell,
    NotNeighbors,
    DiagonalWithFourMoves,
    CutsCorner,
    /// A straight line of several cells is blocked along the way.
    NoLineOfSight
};

/// A step's cost and the node that it reaches, or the reason why it is not legal.
struct Judgment {
    std::optional<Obstacle> obstacle;
    Arc arc = {};

    explicit operator bool() const { return !obstacle; }
};

/// A cell that expanding a node looks at, whether or not the step to it is legal.
struct Neighbor {
    Cell cell;
    Heading heading;
};

/// A world as a search sees it: nodes, and the steps between them. A space never changes, and any
/// thread may use it.
class Space {
public:
    explicit Space(std::shared_ptr<const GridData> grid) : grid_(std::move(grid)) {}
    virtual ~Space() = default;

    /// The cells on which the agent can stand.
    const GridData& grid() const { return *grid_; }
    std::size_t nodeCount() const { return grid_->size(); }
    /// The node of a search that starts on this cell, which is inside the map.
    NodeId nodeAt(Cell cell) const { return nodeNumbered(grid_->indexOf(cell)); }
    Cell cellOf(NodeId node) const { return grid_->cellAt(indexOf(node)); }

    /// The legal steps out of a node, in the order in which a search examines them. The result is
    /// valid until the buffer is used again.
    virtual std::span<const Arc> edgesFrom(NodeId node, ArcBuffer& buffer) const = 0;
    /// The legal steps into a node. Each arc names the node that the step leaves.
    virtual std::span<const Arc> edgesInto(NodeId node, ArcBuffer& buffer) const = 0;
    /// `to` may lie outside the map.
    virtual Judgment judge(NodeId from, Cell to) const = 0;
    virtual std::vector<Neighbor> neighborsOf(Cell cell) const = 0;
    /// No route costs less than this, and no step changes it by more than the step costs.
    virtual Fixed lowerBound(Cell from, Cell to) const = 0;

private:
    std::shared_ptr<const GridData> grid_;
};

} // namespace pathscope::detail
