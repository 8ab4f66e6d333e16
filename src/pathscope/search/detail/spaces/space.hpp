#pragma once

#include "pathscope/grid/detail/grid_data.hpp"
#include "pathscope/search/detail/cost_scale.hpp"

#include "pathscope/search/detail/spaces/shortcuts.hpp"
#include <algorithm>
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

/// With a turn cost, a cell has a node in each layer: one for each heading, and one for none.
inline constexpr std::uint8_t kHeadingLayers = kDirectionCount + 1;
constexpr std::uint8_t layerOf(Heading heading) {
    return heading ? static_cast<std::uint8_t>(indexOf(*heading) + 1) : std::uint8_t{0};
}
constexpr Heading headingOfLayer(std::size_t layer) {
    return layer == 0 ? Heading() : kDirections[layer - 1];
}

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
    NoLineOfSight,
    /// An edge removes this step.
    Blocked,
    /// The graph has no edge between the two nodes.
    NoEdge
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
    explicit Space(std::shared_ptr<const GridData> grid, std::uint8_t layers = 1)
        : grid_(std::move(grid)), cells_(static_cast<std::uint32_t>(grid_->size())),
          width_(static_cast<std::uint32_t>(grid_->width())), layers_(layers) {}
    virtual ~Space() = default;

    /// The cells on which the agent can stand.
    const GridData& grid() const { return *grid_; }
    const std::shared_ptr<const GridData>& sharedGrid() const { return grid_; }
    /// How many nodes a cell has: 1, or kHeadingLayers.
    std::uint8_t layers() const { return layers_; }
    std::size_t nodeCount() const { return std::size_t{cells_} * layers_; }
    /// The node of a search that starts on this cell, which is inside the map.
    NodeId nodeAt(Cell cell) const { return nodeNumbered(grid_->indexOf(cell)); }
    NodeId nodeAt(Cell cell, std::size_t layer) const {
        return nodeNumbered(layer * cells_ + grid_->indexOf(cell));
    }
    Cell cellOf(NodeId node) const {
        const auto index = static_cast<std::uint32_t>(withoutHeading(node));
        return {static_cast<int>(index % width_), static_cast<int>(index / width_)};
    }
    std::uint8_t layerOfNode(NodeId node) const {
        return static_cast<std::uint8_t>(layers_ == 1 ? 0
                                                      : static_cast<std::uint32_t>(node) / cells_);
    }
    NodeId withoutHeading(NodeId node) const {
        return layers_ == 1 ? node : NodeId{static_cast<std::uint32_t>(node) % cells_};
    }

    /// The legal steps out of a node, in the order in which a search examines them. The result is
    /// valid until the buffer is used again.
    virtual std::span<const Arc> edgesFrom(NodeId node, ArcBuffer& buffer) const = 0;
    /// The legal steps into a node. Each arc names the node that the step leaves.
    virtual std::span<const Arc> edgesInto(NodeId node, ArcBuffer& buffer) const = 0;
    /// `to` may lie outside the map.
    virtual Judgment judge(NodeId from, Cell to) const = 0;
    virtual std::vector<Neighbor> neighborsOf(Cell cell) const = 0;
    /// The least that a route could cost with no walls, links or edges, on the cheapest ground. On
    /// a graph it is the distance.
    virtual Fixed openGroundCost(Cell from, Cell to) const = 0;
    /// The steps that cost less than openGroundCost.
    const Shortcuts& shortcuts() const { return shortcuts_; }
    /// No route costs less than this, and no step changes it by more than the step costs.
    Fixed lowerBound(Cell from, Cell to) const {
        return shareOf(openGroundCost(from, to), shortcuts_.leastShare());
    }

protected:
    Shortcuts shortcuts_;

private:
    std::shared_ptr<const GridData> grid_;
    std::uint32_t cells_;
    std::uint32_t width_;
    std::uint8_t layers_;
};

/// Finds the step to a node among a node's arcs, or returns null.
inline const Arc* findArc(std::span<const Arc> arcs, NodeId node) {
    const auto found = std::ranges::find(arcs, node, &Arc::node);
    return found == arcs.end() ? nullptr : &*found;
}

} // namespace pathscope::detail
