#pragma once

#include "app/formats/app_namespace.hpp"
#include "app/formats/levels/load_options.hpp"
#include "pathscope/grid/grid.hpp"

namespace pathscope::app {

/// Whether one of the first lines is a Moving AI header line.
bool isMovingAiMap(std::string_view text);
Result<Level> readMovingAiMap(std::string_view text);

} // namespace pathscope::app
