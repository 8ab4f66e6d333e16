#pragma once

#include "pathscope/grid/detail/navmesh/face_lookup.hpp"
#include "pathscope/grid/detail/navmesh/mesh_face.hpp"
#include "pathscope/search/detail/prepared.hpp"
#include "pathscope/search/detail/spaces/space.hpp"
#include <optional>
#include <span>
#include <unordered_map>
#include <vector>

namespace pathscope::detail {

/// A point of a navmesh, with the faces that it lies on.
struct MeshPlace {
    MeshPoint point;
    std::vector<NodeId> faces;
    /// How far from above the point that was asked for lies from this one.
    double offMesh = 0;
};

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

    MeshPlace placeOf(NodeId node) { return {pointOf(node), facesAround(node)}; }
    /// The place of the mesh that is nearest to a point. Its faces are those within `margin`.
    MeshPlace placeNear(GraphPoint point, double margin) const;
    const FaceLookup& lookup() const { return FaceLookup::of(*graph_, up_); }
    const Prepared& map() const { return *map_; }

    struct Exit {
        NodeId into;
        Portal portal;
        /// The least that the step may be taken to cost for a unit of its length.
        double costPerLength;
    };
    /// The portals through which the map's steps leave a face.
    const std::vector<Exit>& exitsOf(NodeId face);
    /// What each step of the path costs for a unit of its length, if that is the same for all.
    std::optional<double> costPerLengthOf(std::span<const Cell> path) const;

private:
    GraphMesh(const Prepared& map, UpAxis up) : map_(&map), graph_(map.grid->graph()), up_(up) {}
    double distanceBetween(NodeId a, NodeId b) const;

    const Prepared* map_;
    const Graph* graph_;
    UpAxis up_;
    std::unordered_map<NodeId, MeshFace> faces_;
    std::unordered_map<NodeId, std::vector<Exit>> exits_;
};

} // namespace pathscope::detail
