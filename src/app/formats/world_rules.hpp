#pragma once

#include "app/formats/app_namespace.hpp"
#include "pathscope/grid/detail/editing/reshape.hpp"
#include "pathscope/search/detail/options/settings.hpp"
#include "pathscope/workbench/detail/scene/carry_world.hpp"
#include "pathscope/workbench/detail/scene/scene.hpp"

namespace pathscope::app {

/// Reorients the map with its layout and edges. Fails on a graph.
Result<void> reorientWorld(Scene& scene, Reorientation how);

/// The settings by which the scene's world differs from plain squares.
Settings worldSettings(const Scene& scene);

} // namespace pathscope::app
