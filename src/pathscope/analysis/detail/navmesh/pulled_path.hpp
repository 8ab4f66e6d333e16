#pragma once

#include "pathscope/analysis/detail/findings/finding.hpp"
#include "pathscope/analysis/detail/navmesh/graph_mesh.hpp"
#include "pathscope/base/detail/progress.hpp"
#include "pathscope/grid/cell.hpp"
#include "pathscope/grid/detail/worlds/world.hpp"
#include "pathscope/grid/graph.hpp"
#include "pathscope/search/detail/prepared.hpp"
#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace pathscope::detail {

/// A path across a navmesh, pulled tight within its corridor of faces.
struct PulledPath {
    /// The start, each bend, and the goal.
    std::vector<GraphPoint> corners;
    /// The nodes of the faces that it crosses.
    Path corridor;
    double length = 0;
    double lengthFromAbove = 0;
    /// How many steps cross no portal, as a jump does. They stay as the graph has them.
    std::size_t links = 0;
};

/// Pulls the string from one point to another through these faces, and adds it to the path.
void pullThrough(GraphMesh& mesh, MeshPoint from, std::span<const NodeId> faces, MeshPoint to,
                 PulledPath& path);

/// What the mesh says about a path of its graph.
struct MeshPaths {
    UpAxis up = UpAxis::Z;
    /// The length of the graph's path, from node to node, whatever it costs.
    double graphLength = 0;
    PulledPath pulled;
    /// A shorter path through another corridor, once findShorterCorridor has found one.
    std::optional<PulledPath> shorter = {};
    /// Whether it is known that no corridor is shorter from above than the better of the two.
    bool isBestKnown = false;

    /// Both lengths, in a sentence.
    std::string describe() const;
};

/// Pulls the path, and then looks for a shorter one through another corridor. It does not look if
/// the path takes a link or its costs are not distances, since length is then not what counts.
/// Returns nothing unless the map is a graph with polygons and the path crosses some of them.
std::optional<MeshPaths> findShorterCorridor(const Prepared& map, std::span<const Cell> path,
                                             const Progress& progress);

/// The advice about `paths.shorter`, which must be there.
Finding shorterCorridorFinding(const MeshPaths& paths, const World& names);

} // namespace pathscope::detail
