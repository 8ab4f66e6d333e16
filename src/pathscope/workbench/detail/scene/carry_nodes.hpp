#pragma once

#include "pathscope/grid/graph.hpp"
#include "pathscope/workbench/detail/scene/scene.hpp"

namespace pathscope::detail {

/// For a scene whose graph has just replaced `before`: finds the start, the goal, the breakpoints,
/// the queries and the landmarks again by id. What names a node that is gone is dropped, and a lost
/// start or goal is chosen anew.
void carryNodes(Scene& scene, const Graph& before);

} // namespace pathscope::detail
