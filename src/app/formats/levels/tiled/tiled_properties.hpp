#pragma once

#include "app/formats/file_io.hpp"
#include "app/formats/json_input.hpp"
#include "pathscope/grid/terrain.hpp"

#include <map>

namespace pathscope::app {

/// What the properties of a tile, a layer or an object say about walking on it.
struct Passage {
    /// The property that makes it a wall, such as "collides". Empty if there is none.
    std::string wallProperty;
    /// A property says outright that it is walkable, or that it does not collide.
    bool isOpen = false;
    /// It is open because it says that it is walkable.
    bool isWalkable = false;
    /// As it is written. Empty if there is none.
    std::string cost;

    /// Takes from a class or a group whatever this does not say itself.
    Passage over(const Passage& inherited) const;
};

/// Reads a list of properties, or the object that older versions wrote, with any classes in it.
Passage passageOf(const ParsedJson& properties);
/// "true" and "1" are true. Tiled's XML writes the one, and its older files the other.
bool isTrue(const ParsedJson& value);
/// The class of a tile or an object, under either of the names that it has had.
std::string classOf(const ParsedJson& holder);

/// The default properties of each class, by its name. They are not in a map, but in its project.
using ClassDefaults = std::map<std::string, Passage, std::less<>>;
/// Looks for a .tiled-project in the folder and the three above it, and adds that to `files`.
ClassDefaults findClassDefaults(const FilePath& folder, std::vector<FilePath>& files);
/// The holder's own properties, over those of its class.
Passage passageOf(const ParsedJson& holder, std::string_view className,
                  const ClassDefaults& classes);

} // namespace pathscope::app
