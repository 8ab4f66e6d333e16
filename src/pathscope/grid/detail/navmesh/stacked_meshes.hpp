#pragma once

#include "pathscope/grid/detail/navmesh/seams.hpp"
#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace pathscope::detail {

/// Unity exports the mesh of each agent type, one after another. They lie on each other, and no
/// agent can walk from one to the next.
struct StackedMeshes {
    /// The first face of each mesh after the first. It is empty if the faces are one mesh.
    std::vector<std::uint32_t> starts;
    /// How many faces lie on an earlier one, at the same height.
    std::size_t overlaps = 0;

    std::size_t meshOf(std::uint32_t face) const {
        return static_cast<std::size_t>(std::ranges::upper_bound(starts, face) - starts.begin());
    }
    bool separates(const Seam& seam) const { return meshOf(seam.first) != meshOf(seam.second); }
};

/// `faces` are in the order of the file, and some may be empty.
StackedMeshes findStackedMeshes(std::span<const MeshFace> faces, std::span<const Seam> seams);

} // namespace pathscope::detail
