#include "pathscope/analysis/detail/navmesh/graph_mesh.hpp"

#include "pathscope/grid/detail/worlds/distance.hpp"
#include "pathscope/grid/detail/worlds/graph_data.hpp"
#include <algorithm>
#include <cmath>
#include <utility>

namespace pathscope::detail {

namespace {

/// A cost that a file has rounded is still taken for a distance if it is off by this share.
constexpr double kCostRounding = 0.005;

} // namespace

std::optional<GraphMesh> GraphMesh::of(const Prepared& map) {
    const Graph* graph = map.grid->graph();
    if (graph == nullptr) return std::nullopt;
    GroundCover cover;
    for (const GraphNode& node : graph->nodes()) cover.add(node.polygon);
    const UpAxis likeliest = cover.likeliestUp();
    if (cover.along(likeliest) == 0) return std::nullopt;
    // Somebody who looks at the mesh from the side has not changed which way is up for its agents.
    return GraphMesh(map, 2 * cover.along(graph->up()) > cover.along(likeliest) ? graph->up()
                                                                                : likeliest);
}

MeshPoint GraphMesh::pointOf(NodeId node) const {
    return MeshPoint::of(graph_->nodes()[indexOf(node)].at, up_);
}

double GraphMesh::distanceBetween(NodeId a, NodeId b) const {
    return lengthOf(graph_->nodes()[indexOf(a)].at - graph_->nodes()[indexOf(b)].at);
}

const MeshFace& GraphMesh::faceAt(NodeId node) {
    const auto [place, isNew] = faces_.try_emplace(node);
    const std::vector<GraphPoint>& polygon = graph_->nodes()[indexOf(node)].polygon;
    if (isNew && polygon.size() <= kMaxFaceCorners)
        if (MeshFace face = faceOf(polygon, up_);
            isConvex(face) && covers(face, pointOf(node).flat))
            place->second = std::move(face);
    return place->second;
}

std::vector<NodeId> GraphMesh::facesAround(NodeId node) {
    if (!faceAt(node).empty()) return {node};
    std::vector<NodeId> faces;
    for (const GraphEdge& edge : graph_->data().edgesFrom(indexOf(node)))
        if (const MeshFace& face = faceAt(nodeNumbered(edge.to));
            !face.empty() && covers(face, pointOf(node).flat))
            faces.push_back(nodeNumbered(edge.to));
    if (faces.size() != 2 || !portalBetween(faceAt(faces[0]), faceAt(faces[1]))) faces.clear();
    return faces;
}

std::vector<GraphMesh::Exit> GraphMesh::exitsOf(NodeId face, double costPerLength) {
    const auto isAffordable = [&](NodeId from, const Arc& arc) {
        return map_->scale.toCost(arc.cost - 1) <=
               (1 + kCostRounding) * costPerLength * distanceBetween(from, arc.node);
    };
    std::vector<Exit> exits;
    ArcBuffer buffer;
    for (const Arc& arc : map_->ground->edgesFrom(face, buffer)) {
        const std::vector<NodeId> around = facesAround(arc.node);
        if (around.empty() || !isAffordable(face, arc)) continue;
        const NodeId into = around.front() == face ? around.back() : around.front();
        if (around.size() == 2) {
            const Judgment onward = map_->ground->judge(arc.node, Graph::cellOf(indexOf(into)));
            if (std::ranges::count(around, face) == 0 || !onward ||
                !isAffordable(arc.node, onward.arc))
                continue;
        }
        if (const auto portal = portalBetween(faceAt(face), faceAt(into)))
            exits.push_back({into, *portal});
    }
    return exits;
}

std::optional<double> GraphMesh::costPerLengthOf(std::span<const Cell> path) const {
    std::vector<std::pair<double, double>> steps;
    double totalCost = 0;
    double totalLength = 0;
    for (std::size_t index = 1; index < path.size(); ++index) {
        const NodeId from = map_->ground->nodeAt(path[index - 1]);
        const Judgment step = map_->ground->judge(from, path[index]);
        if (!step) return std::nullopt;
        steps.emplace_back(map_->scale.toCost(step.arc.cost), distanceBetween(from, step.arc.node));
        totalCost += steps.back().first;
        totalLength += steps.back().second;
    }
    if (totalCost == 0 || totalLength == 0) return std::nullopt;
    const double rate = totalCost / totalLength;
    for (const auto& [cost, length] : steps)
        if (std::abs(cost - rate * length) > kCostRounding * cost + map_->scale.toCost(Fixed{1}))
            return std::nullopt;
    return rate;
}

} // namespace pathscope::detail
