#pragma once

#include "app/formats/json_input.hpp"
#include "app/formats/levels/load_options.hpp"

namespace pathscope::app {

/// Draws a level's tiles and background. `definitions` is the project's "defs", and `cellSize` the
/// side of a cell of the grid in pixels.
LevelArt drawLdtkLevel(const ParsedJson& level, const ParsedJson& definitions,
                       const FilePath& folder, Cell gridSize, double cellSize);
/// The two numbers of a member such as "px".
FlatPoint ldtkPoint(const ParsedJson& object, const char* key);
FlatPoint offsetOfLdtkLayer(const ParsedJson& layer);
/// The item of one of the project's lists that has this uid.
const ParsedJson& ldtkDefinition(const ParsedJson& definitions, const char* list,
                                 const ParsedJson& uid);

} // namespace pathscope::app
