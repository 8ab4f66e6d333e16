#pragma once

#include "pathscope/analysis/detail/navmesh/pulled_path.hpp"
#include "pathscope/trace/detail/recorded_search.hpp"
#include <limits>
#include <optional>

namespace pathscope::detail {

struct ShortestLine {
    /// Empty if no line is short enough, or none joins the two points.
    std::optional<PulledPath> line;
    /// That is not known if the search gave up or was canceled.
    bool isCertain = true;
    /// Whether it keeps to the cheapest ground, so that no longer line costs less.
    bool isCheapest = false;
};

/// The shortest line from above that walks from one point of a navmesh to another, whatever the
/// ground costs. It takes no link. A point off the mesh is moved to the nearest place on it.
ShortestLine findShortestLine(GraphMesh& mesh, GraphPoint from, GraphPoint to,
                              const Progress& progress,
                              double lengthToBeat = std::numeric_limits<double>::infinity());

/// The same for a search's query: between its points, or else the middles of its faces. Returns
/// nothing unless its map is a navmesh on which such a line is found.
std::optional<PulledPath> shortestLineOf(const RecordedSearch& search,
                                         const Progress& progress = {});

/// Where a search on a navmesh was asked to start and to end.
GraphPoint startPointOf(const RecordedSearch& search);
GraphPoint goalPointOf(const RecordedSearch& search);

} // namespace pathscope::detail
