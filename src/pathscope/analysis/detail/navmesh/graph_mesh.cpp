#include "pathscope/analysis/detail/navmesh/graph_mesh.hpp"

#include "pathscope/grid/detail/worlds/distance.hpp"
#include "pathscope/grid/detail/worlds/graph_data.hpp"
#include <algorithm>
#include <cmath>
#include <limits>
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

MeshPlace GraphMesh::placeNear(GraphPoint point, double margin) const {
    const MeshPoint asked = MeshPoint::of(point, up_);
    const std::vector<FaceLookup::NearFace> near = lookup().facesAt(asked, margin);
    if (near.empty()) return {asked, {}, std::numeric_limits<double>::infinity()};
    MeshPlace place{{near.front().nearest, asked.height}, {}, near.front().distance};
    // A game's heights follow the ground more closely than the polygons do.
    constexpr double kHeightMargins = 20;
    for (const FaceLookup::NearFace& face : near)
        if (face.heightGap <= near.front().heightGap + kHeightMargins * margin)
            place.faces.push_back(nodeNumbered(face.node));
    return place;
}

const std::vector<GraphMesh::Exit>& GraphMesh::exitsOf(NodeId face) {
    const auto [place, isNew] = exits_.try_emplace(face);
    std::vector<Exit>& exits = place->second;
    if (!isNew) return exits;
    const auto rateOf = [&](NodeId from, const Arc& arc) {
        return arc.cost <= 1
                   ? 0
                   : map_->scale.toCost(arc.cost - 1) /
                         std::max(1e-100, (1 + kCostRounding) * distanceBetween(from, arc.node));
    };
    ArcBuffer buffer;
    for (const Arc& arc : map_->ground->edgesFrom(face, buffer)) {
        const std::vector<NodeId> around = facesAround(arc.node);
        if (around.empty()) continue;
        const NodeId into = around.front() == face ? around.back() : around.front();
        double rate = rateOf(face, arc);
        if (around.size() == 2) {
            const Judgment onward = map_->ground->judge(arc.node, Graph::cellOf(indexOf(into)));
            if (std::ranges::count(around, face) == 0 || !onward) continue;
            rate = std::max(rate, rateOf(arc.node, onward.arc));
        }
        if (const auto portal = portalBetween(faceAt(face), faceAt(into)))
            exits.push_back({into, *portal, rate});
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
