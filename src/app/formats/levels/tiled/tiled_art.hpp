#pragma once

#include "app/formats/levels/tiled/tiled_map.hpp"

namespace pathscope::app {

/// Draws the map's visible layers, and gives each tile among `types` the color of its picture.
LevelArt drawTiledMap(const TiledMap& map, std::optional<std::uint32_t> background,
                      std::span<TileType> types);

} // namespace pathscope::app
