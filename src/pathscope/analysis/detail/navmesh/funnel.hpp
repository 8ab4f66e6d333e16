#pragma once

#include "pathscope/grid/detail/navmesh/mesh_face.hpp"
#include <span>
#include <vector>

namespace pathscope::detail {

/// A path that has been pulled tight.
struct TautString {
    /// The start, each bend, and the goal.
    std::vector<MeshPoint> corners;
    /// The length on the ground, which rises and falls with each portal that the path crosses.
    double length = 0;
    double lengthFromAbove = 0;
};

/// The shortest line, as seen from above, that passes through the portals of a corridor of convex
/// faces. This is the funnel algorithm, and takes linear time.
TautString pullString(MeshPoint start, std::span<const Portal> portals, MeshPoint goal);

} // namespace pathscope::detail
