#pragma once

#include "app/formats/app_namespace.hpp"
#include "app/formats/json_input.hpp"
#include "pathscope/grid/detail/worlds/world.hpp"
#include "pathscope/search/detail/options/settings.hpp"
#include "pathscope/workbench/detail/scene/scene.hpp"
#include <string>
#include <string_view>

namespace pathscope::app {

// Places as the user writes them: x,y on a grid, and an id on a graph.

/// These return grid coordinates. They fail, naming `label`, if the place is not on the map.
Result<Cell> cellOnMap(const Scene& scene, std::string_view label, Cell user);
Result<Cell> placeOnMap(const Scene& scene, std::string_view label, std::string_view text);
Result<Cell> placeFrom(const ParsedJson& object, const char* key, const Scene& scene);

/// A place as one word of a line of output, which a shell would pass on unchanged.
std::string placeText(const World& names, Cell gridCell);

/// The search options hold a graph's landmarks as cells, and the user knows them by id. These two
/// turn the user's settings into the options' own, and back. On a grid they change nothing.
Result<Settings> withIdsResolved(Settings settings, const Grid& grid);
Settings withIdsShown(Settings settings, const Grid& grid);

} // namespace pathscope::app
