#pragma once

#include "app/formats/json.hpp"
#include "app/formats/json_input.hpp"
#include "pathscope/workbench/detail/scene/scene.hpp"

// The members of a scene file that keep what a level has beyond its grid.

namespace pathscope::app {

/// Adds "units", "tile_types" and "art" to a scene file, as far as the scene needs them.
void addLevelMembers(Json& json, const Scene& scene, bool withArt);
Result<std::vector<UnitProfile>> readUnitProfiles(const ParsedJson& list);
/// Reads "tile_types" and "art" into a scene that has its grid.
Result<void> readLevelMembers(const ParsedJson& json, Scene& scene);

} // namespace pathscope::app
