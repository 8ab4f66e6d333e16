#pragma once

#include "pathscope/grid/detail/navmesh/mesh_face.hpp"
#include <cstdint>
#include <optional>
#include <span>
#include <utility>
#include <vector>

namespace pathscope::detail {

/// The positions of two faces that share a portal, the lower first.
using FacePair = std::pair<std::uint32_t, std::uint32_t>;

/// Finds the neighbors among convex faces, in order. Sides need not end together, and may differ
/// in height by `climb`. Returns nothing if so many faces lie on top of each other that the work
/// would outgrow the mesh.
std::optional<std::vector<FacePair>> findFacePairs(std::span<const MeshFace> faces, double climb);

} // namespace pathscope::detail
