#pragma once

#include "pathscope/grid/cell.hpp"
#include <cstddef>
#include <optional>
#include <string>
#include <utility>

namespace pathscope {

inline constexpr double kMaxEdgeCost = 1e12;
inline constexpr std::size_t kMaxEdges = 1'000'000;

/// One end of an edge: a cell in the user's coordinates or, on a graph, the id of a node.
struct EdgeEnd {
    EdgeEnd() = default;
    EdgeEnd(Cell userCell) : cell(userCell) {}
    EdgeEnd(int x, int y) : cell(Cell{x, y}) {}
    explicit EdgeEnd(std::string nodeId) : id(std::move(nodeId)) {}

    std::optional<Cell> cell;
    std::string id;

    friend bool operator==(const EdgeEnd& a, const EdgeEnd& b) {
        return a.id.empty() || b.id.empty() ? a.cell == b.cell : a.id == b.id;
    }
};

/// An exception to the movement rules, in one direction. Between neighbors it replaces that step,
/// and between other cells it is a link, such as a portal or a ladder.
struct Edge {
    EdgeEnd from;
    EdgeEnd to;
    /// Replaces the step and terrain cost. Without a cost, the step is blocked.
    std::optional<double> cost;

    friend bool operator==(const Edge&, const Edge&) = default;
};

} // namespace pathscope
