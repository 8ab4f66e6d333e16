#pragma once

#include "app/formats/document.hpp"

namespace pathscope::app {

/// `extension` is .txt, .csv, .map or .png. Only text holds the start and the goal, where they are
/// given and stand on ground of cost 1. Refuses a format that cannot hold the terrain.
Result<std::string> exportMap(const Grid& grid, std::string_view extension,
                              std::optional<Cell> start, std::optional<Cell> goal);

} // namespace pathscope::app
