#pragma once

#include "app/formats/levels/load_options.hpp"
#include "pathscope/overlay/detail/ui.hpp"

namespace pathscope::app {

/// Draws the choices of how to read a navmesh. Returns whether one was made.
bool drawNavmeshChoices(Ui& ui, LoadOptions& options);

} // namespace pathscope::app
