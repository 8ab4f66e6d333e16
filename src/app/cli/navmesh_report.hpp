#pragma once

#include "app/formats/json.hpp"
#include "pathscope/analysis/detail/navmesh/pulled_path.hpp"
#include "pathscope/grid/detail/worlds/world.hpp"
#include <optional>
#include <ostream>

namespace pathscope::app {

/// Adds "navmesh" to the output of solve or diagnose, if the path crosses one.
void addNavmeshJson(Json& json, const std::optional<MeshPaths>& paths, const World& names);
void printNavmeshPaths(const std::optional<MeshPaths>& paths, std::ostream& out);

} // namespace pathscope::app
