#pragma once

#include "pathscope/workbench/detail/scene/scene.hpp"

namespace pathscope::detail {

/// Makes the map a ring of faces, on which the cheapest path of the graph goes the longer way.
void buildNavmeshScene(Scene& scene);

} // namespace pathscope::detail
