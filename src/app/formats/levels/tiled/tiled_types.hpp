#pragma once

#include "app/formats/levels/tiled/tiled_map.hpp"

namespace pathscope::app {

struct TiledTypes {
    TileMap tiles;
    /// The points and open lines among the walls, which cover no cell.
    std::size_t shapelessWalls = 0;
    /// The bounds of the tiles that are not empty.
    CellRect used = {};
};

/// Works out which tile types lie on each cell, and what the file says of each. `wallLayers` names
/// the layers that the user has chosen. If there are any, nothing else in the file makes a wall.
Result<TiledTypes> findTiledTypes(const TiledMap& map, std::span<const std::string> wallLayers);

} // namespace pathscope::app
