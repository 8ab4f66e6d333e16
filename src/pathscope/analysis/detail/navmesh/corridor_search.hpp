#pragma once

#include "pathscope/analysis/detail/navmesh/graph_mesh.hpp"
#include "pathscope/base/detail/progress.hpp"
#include <cstddef>
#include <vector>

namespace pathscope::detail {

struct CorridorQuery {
    MeshPlace start;
    MeshPlace goal;
    /// Steps that cost more than this for a unit of their length are not taken.
    double costPerLength = 1;
    /// Only a path that is shorter than this from above is of interest.
    double lengthToBeat = 0;
    /// The search gives up rather than keep more cones than this, at about 50 bytes each.
    std::size_t mostCones = 2'000'000;
};

struct CorridorAnswer {
    /// The faces from the start to the goal. Empty if no shorter path was found.
    std::vector<NodeId> faces;
    /// Whether no path is shorter still. That is not known if the search gave up or was canceled.
    bool isCertain = true;
};

/// Finds the corridor of the shortest path across the mesh, as seen from above. It is A* over
/// cones of sight that are cut at each portal, after the idea of Polyanya (Cui, Harabor and
/// Grastien, 2017).
CorridorAnswer findShortestCorridor(GraphMesh& mesh, const CorridorQuery& query,
                                    const Progress& progress);

} // namespace pathscope::detail
