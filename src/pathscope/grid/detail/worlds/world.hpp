#pragma once

#include "pathscope/base/result.hpp"
#include "pathscope/grid/detail/grid_data.hpp"
#include "pathscope/grid/edge.hpp"
#include "pathscope/grid/graph.hpp"
#include "pathscope/grid/movement.hpp"
#include <optional>
#include <string>
#include <string_view>

namespace pathscope::detail {

/// The places of one map: which there are, what the user calls them, and where they lie. They are
/// square cells, hexes or the nodes of a graph. Elsewhere a Cell is only the address of a place, so
/// ask the world for what you need rather than for its kind. It is cheap to make and to copy.
class World {
public:
    World() = default;
    World(const GridData& grid, Origin origin, Cell offset, HexLayout hex = HexLayout::None);

    /// Whether the places are cells in rows, which have terrain and can be painted.
    bool hasGrid() const { return !graph_; }
    bool hasSquares() const { return hasGrid() && hex_ == HexLayout::None; }
    bool hasHexes() const { return hasGrid() && hex_ != HexLayout::None; }
    /// Null unless the map is a graph.
    const Graph* graph() const { return graph_ ? &*graph_ : nullptr; }
    const Coordinates& coordinates() const { return coordinates_; }

    /// Walls count as places.
    bool contains(Cell cell) const;
    std::size_t placeCount() const;
    /// Whether the graph has this edge or, on a grid, the cells are next to each other in its rows.
    bool areNeighbors(Cell from, Cell to) const;
    /// Where a place lies in the user's coordinates. The world must contain it.
    GraphPoint positionOf(Cell cell) const;

    /// The word for a place, in a sentence and at its start.
    const char* noun() const { return graph_ ? "node" : "cell"; }
    const char* capitalNoun() const { return graph_ ? "Node" : "Cell"; }
    /// The word for a step that has no direction.
    const char* linkNoun() const { return graph_ ? "edge" : "link"; }
    /// How a place is typed, for a line of usage.
    const char* placeholder() const { return graph_ ? "ID" : "x,y"; }

    /// Names a place: "x,y" in the user's coordinates, or a node's id.
    std::string operator()(Cell cell) const { return ofUser(coordinates_.toUser(cell)); }
    std::string ofUser(Cell user) const;
    EdgeEnd placeOf(Cell cell) const;
    /// These return grid coordinates. A cell may lie outside the map, but a node must exist.
    Result<Cell> parse(std::string_view text) const;
    Result<Cell> find(const EdgeEnd& place) const;

    /// Whether both have the same places at the same positions, whatever the terrain.
    bool hasLayoutOf(const World& other) const;

private:
    CellRect bounds_;
    Coordinates coordinates_;
    HexLayout hex_ = HexLayout::None;
    std::optional<Graph> graph_;
};

/// A place as the user wrote it.
std::string textOf(const EdgeEnd& place);

} // namespace pathscope::detail
