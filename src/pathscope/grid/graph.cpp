#include "pathscope/grid/graph.hpp"

#include "pathscope/base/detail/text.hpp"
#include "pathscope/grid/detail/worlds/graph_data.hpp"
#include "pathscope/grid/edge.hpp"
#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>

namespace pathscope {

namespace {

using detail::concat;
using detail::GraphData;
using detail::inQuotes;

bool isInRange(GraphPoint point) {
    return std::abs(point.x) <= kMaxGraphCoordinate && std::abs(point.y) <= kMaxGraphCoordinate &&
           std::abs(point.z) <= kMaxGraphCoordinate;
}

Result<void> indexNodes(GraphData& graph) {
    graph.nodeById.reserve(graph.nodes.size());
    graph.low = graph.high = graph.nodes.front().at;
    const auto enclose = [&graph](GraphPoint p) {
        graph.low = {std::min(graph.low.x, p.x), std::min(graph.low.y, p.y),
                     std::min(graph.low.z, p.z)};
        graph.high = {std::max(graph.high.x, p.x), std::max(graph.high.y, p.y),
                      std::max(graph.high.z, p.z)};
    };
    for (const GraphNode& node : graph.nodes) {
        const auto index = static_cast<std::uint32_t>(graph.points.size());
        if (node.id.empty()) return Error{concat("node ", index + 1, " has an empty id")};
        if (const auto [place, isNew] = graph.nodeById.try_emplace(node.id, index); !isNew)
            return Error{concat("node ", index + 1, " repeats the id ", inQuotes(node.id),
                                " of node ", place->second + 1)};
        if (!isInRange(node.at) || !std::ranges::all_of(node.polygon, isInRange))
            return Error{concat("node ", index + 1, " (", inQuotes(node.id),
                                ") has a coordinate that is not between -1e12 and 1e12")};
        graph.points.push_back(node.at);
        enclose(node.at);
        std::ranges::for_each(node.polygon, enclose);
    }
    return {};
}

Result<void> checkGraphEdges(const GraphData& graph, std::span<const GraphEdge> edges) {
    for (std::size_t index = 0; index < edges.size(); ++index) {
        const GraphEdge& edge = edges[index];
        if (std::max(edge.from, edge.to) >= graph.nodes.size())
            return Error{concat("edge ", index + 1, " names position ",
                                std::max(edge.from, edge.to), " in a list of ",
                                detail::countOf(graph.nodes.size(), "node"))};
        if (const double cost = edge.cost.value_or(0);
            std::isnan(cost) || cost < 0 || cost > kMaxEdgeCost)
            return Error{concat("edge ", index + 1, ", from ", inQuotes(graph.nodes[edge.from].id),
                                " to ", inQuotes(graph.nodes[edge.to].id),
                                cost < 0 ? ", has the negative cost " : ", has the cost ",
                                detail::formatDigits(cost, 6), "; a cost is between 0 and 1e12")};
    }
    return {};
}

void groupEdges(GraphData& graph, std::vector<GraphEdge> edges) {
    std::ranges::stable_sort(edges, {}, &GraphEdge::from);
    graph.firstEdge.assign(graph.nodes.size() + 1, 0);
    // Where the latest edge into each node was put, which finds a repeated edge at once.
    std::vector<std::size_t> latestInto(graph.nodes.size());
    std::size_t kept = 0;
    for (const GraphEdge edge : edges) {
        if (edge.from == edge.to) continue;
        GraphEdge& twin = edges[latestInto[edge.to]];
        if (latestInto[edge.to] < kept && twin.from == edge.from && twin.to == edge.to) {
            twin = graph.costOf(edge) < graph.costOf(twin) ? edge : twin;
            continue;
        }
        latestInto[edge.to] = kept;
        edges[kept++] = edge;
        ++graph.firstEdge[edge.from + 1];
    }
    edges.resize(kept);
    std::partial_sum(graph.firstEdge.begin(), graph.firstEdge.end(), graph.firstEdge.begin());
    graph.edges = std::move(edges);
}

void summarizeCosts(GraphData& graph) {
    graph.leastCostPerLength.fill(std::numeric_limits<double>::infinity());
    std::vector<double> costs;
    for (std::size_t node = 0; node < graph.nodes.size(); ++node) {
        double costliest = 0;
        for (const GraphEdge& edge : graph.edgesFrom(node)) {
            const double cost = costs.emplace_back(graph.costOf(edge));
            costliest = std::max(costliest, cost);
            for (const detail::Metric metric : detail::kMetrics) {
                double& least = graph.leastCostPerLength[static_cast<std::size_t>(metric)];
                if (const double length =
                        lengthOf(graph.points[edge.to] - graph.points[node], metric);
                    length > 0)
                    least = std::min(least, cost / length);
            }
        }
        graph.costBound += costliest;
        graph.costliestCost = std::max(graph.costliestCost, costliest);
    }
    graph.cheapestCost = costs.empty() ? 0 : std::ranges::min(costs);
    std::erase(costs, 0.0);
    if (costs.empty()) return;
    const auto middle = costs.begin() + std::ssize(costs) / 2;
    std::ranges::nth_element(costs, middle);
    graph.typicalCost = *middle;
}

} // namespace

Result<Graph> Graph::make(std::vector<GraphNode> nodes, std::vector<GraphEdge> edges) {
    if (nodes.empty()) return Error{"the graph has no nodes"};
    if (nodes.size() > kMaxGraphNodes || edges.size() > kMaxGraphEdges)
        return Error{concat("the graph is past the limit of ",
                            detail::countOf(kMaxGraphNodes, "node"), " and ",
                            detail::countOf(kMaxGraphEdges, "edge"))};
    auto data = std::make_shared<GraphData>();
    data->nodes = std::move(nodes);
    if (auto indexed = indexNodes(*data); !indexed) return indexed.error();
    if (auto valid = checkGraphEdges(*data, edges); !valid) return valid.error();
    groupEdges(*data, std::move(edges));
    summarizeCosts(*data);
    return Graph(std::move(data));
}

std::span<const GraphNode> Graph::nodes() const { return data_->nodes; }
std::span<const GraphEdge> Graph::edges() const { return data_->edges; }
double Graph::costOf(const GraphEdge& edge) const { return data_->costOf(edge); }

bool Graph::contains(Cell cell) const {
    return cell.x >= 0 && cell.y >= 0 && static_cast<std::size_t>(cell.x) < kRowLength &&
           indexOf(cell) < nodes().size();
}

std::optional<Cell> Graph::find(std::string_view id) const {
    const auto found = data_->nodeById.find(id);
    return found == data_->nodeById.end() ? std::nullopt : std::optional(cellOf(found->second));
}

Graph Graph::withUp(UpAxis axis) const {
    Graph turned = *this;
    turned.up_ = axis;
    return turned;
}

bool operator==(const Graph& a, const Graph& b) {
    const auto sameNode = [](const GraphNode& m, const GraphNode& n) {
        return m.id == n.id && m.at == n.at && m.polygon == n.polygon;
    };
    const auto sameEdge = [](const GraphEdge& e, const GraphEdge& f) {
        return e.from == f.from && e.to == f.to && e.cost == f.cost;
    };
    return a.up_ == b.up_ &&
           (a.data_ == b.data_ || (std::ranges::equal(a.nodes(), b.nodes(), sameNode) &&
                                   std::ranges::equal(a.edges(), b.edges(), sameEdge)));
}

} // namespace pathscope
