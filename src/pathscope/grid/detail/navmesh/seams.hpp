#pragma once

#include "pathscope/grid/detail/navmesh/mesh_face.hpp"
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

namespace pathscope::detail {

/// Where a side of one face runs along a side of another.
struct Seam {
    /// The positions of the two faces, the lower first.
    std::uint32_t first = 0;
    std::uint32_t second = 0;
    /// As someone sees it who walks from the first to the second.
    Portal portal;
};

/// Finds the seams among convex faces, in order of their faces. Sides need not end together, and
/// may differ in height by `climb` and lie `gap` apart. Two faces may have several seams. Returns
/// nothing if so many faces lie on top of each other that the work would outgrow the mesh.
std::optional<std::vector<Seam>> findSeams(std::span<const MeshFace> faces, double climb,
                                           double gap);

} // namespace pathscope::detail
