#pragma once

#include "pathscope/search/detail/options/option_table.hpp"
#include "pathscope/workbench/detail/scene/scene.hpp"
#include <cstddef>
#include <functional>
#include <string>

namespace pathscope::detail {

// Edges and hex layouts are in the user's coordinates, so they must be rewritten when cells move or
// are numbered anew.

/// How the cells of a grid have moved.
struct CellMove {
    Coordinates before;
    Coordinates after;
    /// Where a cell has gone, in grid coordinates. It may have left the map.
    std::function<Cell(Cell)> cellAfter;
};

/// What could not be carried along.
struct WorldLosses {
    std::size_t edges = 0;
    /// Whether no hex layout keeps each cell's neighbors, as when axial coordinates are mirrored.
    bool neighbors = false;

    /// Sentences for the user, or nothing if nothing was lost.
    std::string notice() const;
};

/// Whether a cell is inside a grid or, on a graph, stands for a node.
inline bool isPlaceOn(const Grid& grid, Cell cell) {
    return World(grid.data(), {}, {}).contains(cell);
}

inline bool namesEdges(const Setting& setting) {
    return isInGroup(setting.name, OptionGroup::Edges);
}
/// Whether a comparison has edges of its own, beside or in place of the scene's.
bool hasOwnEdges(const Settings& comparison);

/// Makes the edges and hex layouts of a scene and its comparisons follow the cells. The scene
/// already has its new map. On a graph, edges go by their ids.
WorldLosses carryWorld(Scene& scene, const CellMove& move);
/// For a scene whose map has just been replaced: finds its places again, and drops those that are
/// gone. A lost start or goal is chosen anew.
WorldLosses carryToNewMap(Scene& scene, const World& before);
/// The scene's options, with its layout and edges as they are called from this origin.
SearchOptions optionsFromOrigin(const Scene& scene, Origin origin);

} // namespace pathscope::detail
