#pragma once

#include "pathscope/base/result.hpp"
#include "pathscope/grid/graph.hpp"
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

namespace pathscope::detail {

inline constexpr std::size_t kMaxNavmeshFaces = 250'000;

/// Where the nodes of a navmesh's graph sit. With Edges each face still has a node, which holds
/// its polygon and at which a path can start or end.
enum class NavmeshNodes : std::uint8_t { Centers, Edges };

struct NavmeshOptions {
    NavmeshNodes nodes = NavmeshNodes::Centers;
    /// Left empty, it is found from the faces' normals.
    std::optional<UpAxis> up = {};
    /// The most that two faces may differ in height where they meet. Left empty, it follows from
    /// the size of the faces.
    std::optional<double> climb = {};
};

struct NavmeshPolygon {
    std::vector<GraphPoint> corners;
    /// The line of the file that errors name.
    std::size_t line = 0;
};

/// The graph of a navmesh, and what was decided in making it.
struct NavmeshGraph {
    Graph graph;
    double climb = 0;
    std::size_t portals = 0;
    /// Faces with no area from above get no node.
    std::size_t leftOut = 0;
    /// Concave faces are cut into triangles.
    std::size_t cut = 0;
};

/// A face's id is its position in the list. The further triangles of concave faces get the ids
/// after those, and the middles of shared edges come last.
Result<NavmeshGraph> makeNavmeshGraph(std::span<const NavmeshPolygon> polygons,
                                      const NavmeshOptions& options);

} // namespace pathscope::detail
