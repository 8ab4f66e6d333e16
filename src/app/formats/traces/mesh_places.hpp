#pragma once

#include "app/formats/app_namespace.hpp"
#include "pathscope/grid/detail/navmesh/flat_point.hpp"
#include "pathscope/trace/detail/recorded_search.hpp"
#include <span>
#include <vector>

namespace pathscope::app {

// Turns a trace's points on a navmesh into its faces.

/// The faces that a point may be meant for, nearest first. There are several on a side or a corner,
/// and where floors lie above each other. There are none if the graph has no polygons.
std::vector<Cell> facesAt(const Graph& graph, MeshPoint point);

/// The point in the graph's own axes. If its height is NaN, it gets that of its face.
GraphPoint placeInSpace(const Graph& graph, MeshPoint point);

/// The faces that a path of points leads through, from the search's start. That is the chain of
/// parents in its events, if the points lie on it. A leg that leaves the mesh skips faces.
Path corridorThrough(const RecordedSearch& search, std::span<const MeshPoint> points);

} // namespace pathscope::app
