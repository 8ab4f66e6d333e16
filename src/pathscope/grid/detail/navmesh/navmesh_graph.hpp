#pragma once

#include "pathscope/base/result.hpp"
#include "pathscope/grid/detail/navmesh/stacked_meshes.hpp"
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

/// Which sides are joined. Detour joins any that run along each other. Godot joins those with the
/// same two ends, and others only between two regions.
enum class NavmeshJoin : std::uint8_t { Sides, Godot };

/// Godot's edge connection margin, unless a project changes it.
inline constexpr double kGodotGap = 0.25;

struct NavmeshOptions {
    NavmeshNodes nodes = NavmeshNodes::Centers;
    /// Left empty, it is found from the faces' normals.
    std::optional<UpAxis> up = {};
    NavmeshJoin join = NavmeshJoin::Sides;
    /// The most that two faces may differ in height where they meet.
    double climb = 0;
    /// The most that two sides may lie apart. Left empty, it is 0, or Godot's own.
    std::optional<double> gap = {};

    double widestGap() const { return gap.value_or(join == NavmeshJoin::Godot ? kGodotGap : 0); }
};

struct NavmeshPolygon {
    std::vector<GraphPoint> corners;
    /// The line of the file that errors name.
    std::size_t line = 0;
    std::uint32_t region = 0;
    /// What a unit of length costs on it.
    double cost = 1;
};

/// The graph of a navmesh, and what was decided in making it.
struct NavmeshGraph {
    Graph graph;
    std::size_t portals = 0;
    /// Faces with no area from above get no node.
    std::size_t leftOut = 0;
    /// Concave faces are cut into triangles.
    std::size_t cut = 0;
    /// Its faces count as the nodes do.
    StackedMeshes stacked = {};
};

/// A face's id is its position in the list. The further triangles of concave faces get the ids
/// after those, and the middles of shared edges come last.
Result<NavmeshGraph> makeNavmeshGraph(std::span<const NavmeshPolygon> polygons,
                                      const NavmeshOptions& options);

} // namespace pathscope::detail
