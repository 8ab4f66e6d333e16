#pragma once

#include "pathscope/base/result.hpp"
#include "pathscope/grid/detail/grid_data.hpp"
#include "pathscope/grid/edge.hpp"
#include "pathscope/grid/graph.hpp"
#include <optional>
#include <string>
#include <string_view>

namespace pathscope::detail {

/// What the user calls the cells of one map: "x,y" in their own coordinates, or a node's id.
class CellNames {
public:
    CellNames() = default;
    CellNames(const GridData& grid, Origin origin, Cell offset);

    const Coordinates& coordinates() const { return coordinates_; }
    /// Null unless the map is a graph.
    const Graph* graph() const { return graph_ ? &*graph_ : nullptr; }
    /// "cell" or "node".
    std::string_view noun() const { return graph_ ? "node" : "cell"; }

    /// Names a cell that is given in grid coordinates.
    std::string operator()(Cell cell) const { return ofUser(coordinates_.toUser(cell)); }
    std::string ofUser(Cell user) const;
    EdgeEnd placeOf(Cell cell) const;

    /// These return grid coordinates. A cell may lie outside the map, but a node must exist.
    Result<Cell> parse(std::string_view text) const;
    Result<Cell> find(const EdgeEnd& place) const;

private:
    Coordinates coordinates_;
    std::optional<Graph> graph_;
};

/// A place as the user wrote it.
std::string textOf(const EdgeEnd& place);

} // namespace pathscope::detail
