#pragma once

#include "app/formats/json.hpp"
#include "app/formats/json_input.hpp"
#include "app/formats/traces/trace_file.hpp"
#include "pathscope/trace/detail/cell_size.hpp"
#include "pathscope/workbench/detail/scene/scene.hpp"
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace pathscope::app {

/// The level file that --map gives to a trace. It is the trace's map until a header has its own.
struct TraceLevel {
    /// The level with its flags applied. Its offset, hex layout and edges go with its map.
    Scene scene;
    /// The size of a tile in the level's pixels, if its tiles are rectangles.
    std::optional<CellSize> cellSize;
    /// The level's file, and those that it refers to.
    std::vector<FilePath> files = {};

    /// The level's art, if it has any and this map is of the level's size.
    LevelArt artFor(const Grid& map) const;
    /// Says that a trace's own map is used in place of the level's, and how the two differ.
    std::string describeOwnMap(const Grid& map) const;
};

/// Whether a trace that gives no cell size is in its level's pixels. That is certain if most of its
/// first queries are off the map as cells, and as pixels they and their paths lie on free ground.
bool isInLevelPixels(const TraceInput& input);

/// The level as saved work holds it, and back. Null is no level.
Result<Json> savedLevelJson(const TraceLevel& level, bool holdsArt);
Result<std::shared_ptr<const TraceLevel>> readSavedLevel(const ParsedJson& json);

} // namespace pathscope::app
