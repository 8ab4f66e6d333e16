#pragma once

#include "pathscope/base/result.hpp"
#include "pathscope/grid/cell.hpp"
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace pathscope::detail {
struct GraphData;
}

namespace pathscope {

inline constexpr std::size_t kMaxGraphNodes = 1'000'000;
inline constexpr std::size_t kMaxGraphEdges = 10'000'000;
/// The largest size of a node's x, y or z.
inline constexpr double kMaxGraphCoordinate = 1e12;

struct GraphPoint {
    double x = 0;
    double y = 0;
    double z = 0;

    friend constexpr bool operator==(GraphPoint, GraphPoint) = default;
    friend constexpr GraphPoint operator-(GraphPoint a, GraphPoint b) {
        return {a.x - b.x, a.y - b.y, a.z - b.z};
    }
};

enum class UpAxis : std::uint8_t { X, Y, Z };

struct GraphNode {
    std::string id;
    GraphPoint at;
    /// The corners of the area that the node stands for, if it has one.
    std::vector<GraphPoint> polygon = {};
    /// Whether files write the id as an integer, without quotes.
    bool idIsNumber = false;
};

/// A step in one direction, between two positions in the list of nodes.
struct GraphEdge {
    std::uint32_t from = 0;
    std::uint32_t to = 0;
    /// Without a cost, the edge costs the distance between its nodes.
    std::optional<double> cost = {};
};

/// A waypoint graph or a navmesh. It never changes, and copies share their data.
///
/// Grid::fromGraph makes a map of it. On that map a Cell stands for a node, and says nothing of
/// where the node is: convert with cellOf(), indexOf() and find().
class Graph {
public:
    /// Fails on an empty or repeated id, an edge to no node, a negative cost, or a size past the
    /// limits. Of several edges between two nodes the cheapest is kept, and an edge from a node to
    /// itself is left out.
    static Result<Graph> make(std::vector<GraphNode> nodes, std::vector<GraphEdge> edges);

    std::span<const GraphNode> nodes() const;
    /// The edges are grouped by the node that they leave, and otherwise in the order given.
    std::span<const GraphEdge> edges() const;
    double costOf(const GraphEdge& edge) const;

    static constexpr Cell cellOf(std::size_t node) {
        return {static_cast<int>(node % kRowLength), static_cast<int>(node / kRowLength)};
    }
    static constexpr std::size_t indexOf(Cell cell) {
        return static_cast<std::size_t>(cell.y) * kRowLength + static_cast<std::size_t>(cell.x);
    }
    bool contains(Cell cell) const;
    /// The cell must stand for a node.
    const GraphNode& nodeAt(Cell cell) const { return nodes()[indexOf(cell)]; }
    std::optional<Cell> find(std::string_view id) const;

    /// The axis that points at the viewer, who sees the graph from above. It changes no cost.
    UpAxis up() const { return up_; }
    Graph withUp(UpAxis axis) const;

    friend bool operator==(const Graph& a, const Graph& b);

    /// For the library's own use.
    static constexpr std::size_t kRowLength = 1024;
    const detail::GraphData& data() const { return *data_; }

private:
    explicit Graph(std::shared_ptr<const detail::GraphData> data) : data_(std::move(data)) {}

    std::shared_ptr<const detail::GraphData> data_;
    UpAxis up_ = UpAxis::Z;
};

} // namespace pathscope
