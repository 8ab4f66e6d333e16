#include "pathscope/analysis/detail/findings/cause.hpp"

#include <array>

namespace pathscope::detail {

const CauseText& textOf(Cause cause) {
    static constexpr std::array<CauseText, kCauseCount> kTexts = {{
        {"swapped-axes", "The map is read with x and y swapped",
         "Where a cell is looked up, write map[y][x] (or map[y * width + x]) in place of "
         "map[x][y]. If the game is right, write the trace's map row by row."},
        {"flipped-y", "The map is read upside down",
         "Where a cell is looked up, use row height - 1 - y. If the game counts y from the other "
         "end on purpose, say so with the header's origin."},
        {"start-blocked", "The search starts inside a wall",
         "Before the loop, add: if (!walkable(start)) return no path. Or move the start to the "
         "nearest free cell first."},
        {"closed-set-broken", "The closed set does not work",
         "After taking a cell, write closed[cell] = true, and begin the neighbor loop with: if "
         "(closed[next]) continue. Key the set by x and y, not by a node object that is made anew "
         "each time."},
        {"cuts-corners", "Diagonal steps cut corners",
         "In the neighbor loop, before a diagonal step, add: if (wall(x + dx, y) || wall(x, y + "
         "dy)) continue. If cutting is meant, say so with the header's corner_cutting."},
        {"always-overwrites", "G is replaced without comparing",
         "Guard the update of a neighbor with: if (!seen[next] || newG < g[next])."},
        {"parent-not-updated", "G improves, and the parent stays",
         "Beside g[next] = newG, write parent[next] = current, also when the cell is already "
         "open."},
        {"diagonal-as-straight", "A diagonal costs the same as a straight step",
         "Where newG is worked out, write: newG = g[current] + (dx != 0 && dy != 0 ? diagonal : "
         "straight)."},
        {"terrain-ignored", "Terrain is never charged",
         "Where newG is worked out, write: newG = g[current] + step * terrain[next]. On a graph, "
         "add the edge's cost, not its length."},
        {"terrain-on-whole-g", "Terrain multiplies the whole G",
         "Move the bracket: write newG = g[current] + step * terrain[next], not (g[current] + "
         "step) * terrain[next]."},
        {"bounds-off-by-one", "The bounds test is off by one",
         "In the neighbor loop, test x >= 0 && x < width && y >= 0 && y < height, with no - 1 and "
         "no > 0."},
        {"missing-direction", "One direction is missing",
         "Add the missing offset to the list of directions, and check that the loop over it "
         "reaches the last one."},
        {"never-improves", "An open cell is never improved",
         "In the neighbor loop, replace if (isOpen(next)) continue with: if (isOpen(next) && newG "
         ">= g[next]) continue."},
        {"stale-state", "State is left over from an earlier search",
         "Before the loop, reset G, the parent and the closed flag of every cell, or stamp cells "
         "with a search number and treat an old stamp as unseen."},
        {"order-inverted", "The largest F is taken",
         "Reverse the open list's comparison, so that the least F comes out. std::priority_queue "
         "needs std::greater, or a.f > b.f."},
        {"order-by-h", "Cells are taken by H alone",
         "Where a cell is pushed, give it the priority g + h, not h."},
        {"order-by-g", "Cells are taken by G alone",
         "Where a cell is pushed, give it the priority g + h, not g."},
        {"heap-not-updated", "The heap is not updated when a G improves",
         "After g[next] = newG for a cell that is already open, sift it up the heap, or push it "
         "again and skip the old entry when it comes out."},
        {"h-no-abs", "H lacks an absolute value",
         "In the heuristic, write dx = abs(x - goal.x) and dy = abs(y - goal.y)."},
        {"h-to-start", "H is measured to the start",
         "Where H is set, write h = heuristic(next, goal), not heuristic(next, start)."},
        {"h-of-parent", "H is measured from the parent",
         "Where H is set, write h = heuristic(next, goal), not heuristic(current, goal)."},
        {"h-swapped-axes", "H is measured with x and y swapped",
         "In the heuristic, subtract goal.x from x and goal.y from y. Check the order of (row, "
         "column) against (x, y) in its arguments."},
        {"h-accumulates", "H is added to at each visit",
         "Where H is set, write h[next] = heuristic(next, goal), not +=."},
        {"h-scale", "H is on a larger scale than G",
         "In the heuristic, multiply the distance by the cost of one straight step and by nothing "
         "else."},
        {"h-formula", "The formula for H overestimates with these moves",
         "In the heuristic, use octile with diagonals, Manhattan without, the hex distance on "
         "hexes and the straight line on a graph."},
        {"link-shortcut", "H ignores a link",
         "In the heuristic, return the least of distance(cell, goal) and, for each link, "
         "distance(cell, entrance) + cost + estimate(exit)."},
        {"cheap-terrain", "H ignores terrain that costs less than 1",
         "In the heuristic, multiply the distance by the cheapest terrain. Or scale all terrain so "
         "that the cheapest costs 1."},
        {"h-rounded", "H is cut to an integer",
         "Make the heuristic return the same number type as G, and remove the cast or the "
         "rounding."},
        {"goal-test-one-axis", "The goal test looks at one axis",
         "Where the loop ends, write: if (current.x == goal.x && current.y == goal.y). In a while "
         "condition, that is x != goal.x || y != goal.y."},
        {"stops-on-sight", "The search stops on first seeing the goal",
         "Move the test for the goal out of the neighbor loop, to just after the cell is taken "
         "from the open list."},
        {"never-ended", "The search never ended",
         "Write a path line on every way out of the search, with null on failure."},
        {"heading-not-in-state", "The heading belongs in the state",
         "Key G, the parent and the closed set by (cell, heading), not by the cell alone."},
        {"unreachable-goal", "An unreachable goal flooded the map",
         "Label the connected regions once for each change of the map, and begin the search with: "
         "if (region[start] != region[goal]) return no path."},
        {"time-outside-loop", "The time goes outside the search loop",
         "Look before and after the loop for work on the whole map, such as making or clearing a "
         "node for every cell. Keep the arrays, and stamp cells with a search number."},
        {"zigzag", "An equally short path has fewer turns",
         "Add a tiny cost to each change of direction, or smooth the path afterward."},
        {"weak-heuristic", "A stronger heuristic is safe",
         "In the heuristic, use octile with diagonals, Manhattan without, the hex distance on "
         "hexes and the straight line on a graph, in the units of G."},
        {"tie-flood", "Ties flood the open ground",
         "In the open list's comparison, when two F are equal, take the cell of larger G first."},
    }};
    return kTexts[static_cast<std::size_t>(cause)];
}

} // namespace pathscope::detail
