#pragma once

#include "app/formats/app_namespace.hpp"

#include <string>
#include <vector>

// What the names that level designers give to things say about them.

namespace pathscope::app {

/// The words of a name in lower case, however they are joined: "TileCollision_2" has two.
std::vector<std::string> wordsOfName(std::string_view name);

/// Whether a layer or a class is named like "Collision", "Walls" or "solid", and not "no collide".
bool isNamedForWalls(std::string_view name);
bool isNamedForCollision(std::string_view name);
/// Whether a name says that something is only for show, as "Wall shadows" does.
bool isNamedForShow(std::string_view name);
bool isNamedForLadder(std::string_view name);

enum class Marker : std::uint8_t { None, Start, Goal };
/// What an object or an entity with this name marks.
Marker markerNamed(std::string_view name);

} // namespace pathscope::app
