#pragma once

#include "pathscope/workbench/detail/scene/scene.hpp"

// A scene's grid is its tiles under its table, except where the user has painted.

namespace pathscope::detail {

struct RetiledMap {
    Grid grid;
    /// The tiles, in which the painted cells are now marked as such.
    std::shared_ptr<const TileMap> tiles;
};

/// A map that follows the table `from`, as it is under the table `to`. Painted cells stay. If the
/// scene has no tile types, its terrains serve as such. Nothing if the table can change no cell.
std::optional<RetiledMap> retiled(const Scene& scene, const TileTable& from, const TileTable& to);
/// Gives a scene another table, and the grid that goes with it.
void setTileTable(Scene& scene, TileTable table);
/// The grid of a configuration that has another table than the scene. Nothing if it has the same.
std::optional<Grid> ownGridOf(const Scene& scene, const SearchOptions& options);
/// Whether the user has yet to say what some of the tile types mean.
bool hasUnclearTiles(const Scene& scene);

} // namespace pathscope::detail
