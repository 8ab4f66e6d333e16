#pragma once

#include "support/random_scene.hpp"
#include "support/reference.hpp"

namespace pathscope::test {

/// A small scene in any world: squares, hexes or a graph, with any mix of a terrain rule, a turn
/// cost, thin walls, repriced steps, links, a flipped origin and an offset.
Scene randomWorld(Dice& dice, int largestSide = 9);

// The rules of every world written out again from the documentation, in doubles and in the user's
// coordinates. They share no code with the library's spaces.

/// The cost of a path in grid coordinates, with its turns. kUnreachable if a step is not legal.
double worldPathCost(const Scene& scene, const Path& path);
/// Dijkstra's algorithm over cells and headings.
double worldShortestCost(const Scene& scene, Cell start, Cell goal);

} // namespace pathscope::test
