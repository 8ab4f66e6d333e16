#pragma once

#include "pathscope/grid/detail/navmesh/mesh_face.hpp"
#include "pathscope/search/detail/prepared.hpp"
#include "pathscope/search/detail/spaces/space.hpp"
#include <optional>
#include <span>
#include <unordered_map>
#include <vector>

namespace pathscope::detail {

/// A graph read as a navmesh. Its faces are the nodes with a convex polygon, and two faces have a
/// portal if they touch and the graph joins them, directly or through a node on their shared edge.
/// Faces are worked out when they are first asked for.
class GraphMesh {
public:
    /// Returns nothing unless the map is a graph with polygons. The map must outlive the mesh.
    static std::optional<GraphMesh> of(const Prepared& map);

    UpAxis up() const { return up_; }
    MeshPoint pointOf(NodeId node) const;
    /// Empty if the node is not a face.
    const MeshFace& faceAt(NodeId node);
    /// The node itself if it is a face, or the two faces on whose shared edge it sits, or none.
    std::vector<NodeId> facesAround(NodeId node);

    struct Exit {
        NodeId into;
        Portal portal;
    };
    /// The portals through which the map's steps leave a face, without the steps that cost more
    /// than `costPerLength` for each unit of their length.
    std::vector<Exit> exitsOf(NodeId face, double costPerLength);
    /// What each step of the path costs for a unit of its length, if that is the same for all.
    std::optional<double> costPerLengthOf(std::span<const Cell> path) const;

private:
    GraphMesh(const Prepared& map, UpAxis up) : map_(&map), graph_(map.grid->graph()), up_(up) {}
    double distanceBetween(NodeId a, NodeId b) const;

    const Prepared* map_;
    const Graph* graph_;
    UpAxis up_;
    std::unordered_map<NodeId, MeshFace> faces_;
};

} // namespace pathscope::detail
