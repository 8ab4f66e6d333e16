#pragma once

#include "app/formats/app_namespace.hpp"
#include "pathscope/grid/detail/editing/reshape.hpp"
#include "pathscope/search/detail/options/settings.hpp"
#include "pathscope/workbench/detail/scene/scene.hpp"

namespace pathscope::app {

// The hex layout and the edges are written in the user's coordinates. When a file brings its own,
// they are rewritten here, so that the same cells stay joined however the map is numbered.

/// The layout that joins the same hexes once the rows are counted from the other side. An axial
/// layout has no mirror image, and stays.
HexLayout mirroredLayout(HexLayout layout, int height);

/// The scene's options, with its layout and edges as they are called from this origin.
SearchOptions optionsFromOrigin(const Scene& scene, Origin origin);

/// Reorients the map with its layout and edges. Fails on a graph.
Result<void> reorientWorld(Scene& scene, Reorientation how);

/// The settings by which the scene's world differs from plain squares.
Settings worldSettings(const Scene& scene);

} // namespace pathscope::app
