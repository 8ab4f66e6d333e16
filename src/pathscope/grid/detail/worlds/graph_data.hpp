#pragma once

#include "pathscope/grid/detail/worlds/distance.hpp"
#include "pathscope/grid/graph.hpp"
#include <array>
#include <cstdint>
#include <memory>
#include <mutex>
#include <span>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace pathscope::detail {

class FaceLookup;

/// The storage behind a Graph, with the figures that preparing a search needs.
struct GraphData {
    std::vector<GraphNode> nodes;
    std::vector<GraphEdge> edges;
    /// The edges that leave node n are those from firstEdge[n] up to firstEdge[n + 1].
    std::vector<std::uint32_t> firstEdge;
    /// The keys view the ids in `nodes`.
    std::unordered_map<std::string_view, std::uint32_t> nodeById;
    /// The nodes' positions once more, packed closely for the search loop.
    std::vector<GraphPoint> points;
    /// The corners of the box around every node and polygon.
    GraphPoint low;
    GraphPoint high;

    /// The median of the costs above 0, or 1 if there is none.
    double typicalCost = 1;
    double cheapestCost = 0;
    double costliestCost = 0;
    /// No path that visits each node once costs more than this.
    double costBound = 0;
    /// For each Metric, the least that any edge costs for a unit of its length.
    std::array<double, kMetrics.size()> leastCostPerLength{};
    /// For each up axis, what FaceLookup::of has made.
    mutable std::array<std::shared_ptr<const FaceLookup>, 3> faceLookups;
    mutable std::mutex faceLookupMutex;

    std::span<const GraphEdge> edgesFrom(std::size_t node) const {
        return std::span(edges).subspan(firstEdge[node], firstEdge[node + 1] - firstEdge[node]);
    }
    double costOf(const GraphEdge& edge) const {
        return edge.cost ? *edge.cost : lengthOf(points[edge.to] - points[edge.from]);
    }
};

} // namespace pathscope::detail
