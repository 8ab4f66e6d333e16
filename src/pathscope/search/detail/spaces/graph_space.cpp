#include "pathscope/search/detail/spaces/graph_space.hpp"

#include "pathscope/grid/detail/worlds/graph_data.hpp"
#include <numeric>

namespace pathscope::detail {

GraphSpace::GraphSpace(const std::shared_ptr<const GridData>& grid, const CostScale& scale)
    : Space(grid), graph_(*grid->graph()), scale_(scale) {
    const GraphData& data = graph_.data();
    // The cells that pad the grid's last row get no arcs.
    outgoing_.first = data.firstEdge;
    outgoing_.first.resize(grid->size() + 1, data.firstEdge.back());
    incoming_.first.resize(grid->size() + 1);
    for (const GraphEdge& edge : data.edges) ++incoming_.first[edge.to + 1];
    std::partial_sum(incoming_.first.begin(), incoming_.first.end(), incoming_.first.begin());

    std::vector<std::uint32_t> nextIncoming = incoming_.first;
    outgoing_.arcs.reserve(data.edges.size());
    incoming_.arcs.resize(data.edges.size());
    for (const GraphEdge& edge : data.edges) {
        const Fixed cost = scale.toFixed(data.costOf(edge));
        outgoing_.arcs.push_back({nodeNumbered(edge.to), {}, cost});
        incoming_.arcs[nextIncoming[edge.to]++] = {nodeNumbered(edge.from), {}, cost};
        if (edge.cost)
            shortcuts_.offer(
                Graph::cellOf(edge.from), Graph::cellOf(edge.to), cost,
                scale.toFixed(lengthOf(data.points[edge.to] - data.points[edge.from])));
    }
    shortcuts_.finish();
    sites_.reserve(data.points.size());
    for (std::size_t node = 0; node < data.points.size(); ++node)
        sites_.push_back({data.points[node], data.firstEdge[node],
                          data.firstEdge[node + 1] - data.firstEdge[node]});
}

Judgment GraphSpace::judge(NodeId from, Cell to) const {
    if (!graph_.contains(to)) return {Obstacle::OffMap};
    if (const Arc* arc = findArc(outgoing_.of(from), nodeAt(to))) return {std::nullopt, *arc};
    return {from == nodeAt(to) ? Obstacle::SameCell : Obstacle::NoEdge};
}

std::vector<Neighbor> GraphSpace::neighborsOf(Cell cell) const {
    std::vector<Neighbor> neighbors;
    for (const Arc& arc : outgoing_.of(nodeAt(cell))) neighbors.push_back({cellOf(arc.node), {}});
    return neighbors;
}

Fixed GraphSpace::openGroundCost(Cell from, Cell to) const {
    if (!graph_.contains(from) || !graph_.contains(to)) return 0;
    const std::vector<GraphPoint>& points = graph_.data().points;
    return scale_.toFixed(lengthOf(points[Graph::indexOf(to)] - points[Graph::indexOf(from)]));
}

} // namespace pathscope::detail
