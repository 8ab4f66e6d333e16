#pragma once

#include "app/formats/json_input.hpp"
#include "pathscope/base/result.hpp"
#include "pathscope/grid/graph.hpp"

namespace pathscope::app {

/// Reads a header's graph that has `faces` in place of nodes and edges, and joins them as those of
/// an .obj file are. Engines tell their polygons, but not which are neighbors.
Result<Graph> readNavmeshFaces(const ParsedJson& object);

} // namespace pathscope::app
