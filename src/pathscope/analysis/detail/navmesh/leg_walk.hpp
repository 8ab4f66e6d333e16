#pragma once

#include "pathscope/analysis/detail/navmesh/graph_mesh.hpp"
#include <cstdint>

namespace pathscope::detail {

/// How far a point of a game's line may lie off the mesh, since both were rounded when written.
double toleranceOf(const GraphMesh& mesh);

/// What comes of walking a straight leg across a navmesh.
struct LegWalk {
    enum class Outcome : std::uint8_t {
        Arrives,
        /// It arrives by an edge of the graph between faces that do not touch.
        TakesLink,
        /// It comes to a step or a T-junction that the graph does not join, as an engine may.
        MeetsSeam,
        /// It comes to a face that the graph does not let it enter.
        MeetsClosedFace,
        /// It keeps to the mesh, and ends above or below the place that it is meant for.
        EndsOnOtherFloor,
        LeavesMesh
    };
    Outcome outcome = Outcome::LeavesMesh;
    /// The share of the leg that can be walked, the face on which that ends, and the one beyond.
    double share = 0;
    NodeId face{};
    NodeId beyond{};

    bool arrives() const { return outcome == Outcome::Arrives || outcome == Outcome::TakesLink; }
};

/// Each face holds one stretch of the leg, as seen from above. The walk goes from face to face
/// along the graph's edges, for as long as their stretches meet.
LegWalk walkLeg(GraphMesh& mesh, const MeshPlace& from, const MeshPlace& to);

} // namespace pathscope::detail
