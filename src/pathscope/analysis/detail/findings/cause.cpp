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
         "each time. If entries at one cell differ on purpose, as in time, give each a state."},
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
        {"other-query", "The search ran between other places than the header's",
         "Convert positions to cells in one place, and give the search and the recorder the same "
         "start and goal."},
        {"edge-reversed", "A search from the goal tests steps in its own direction",
         "When expanding from the goal, ask whether the neighbor can step to the current cell, and "
         "at what cost: edge(next, current), not edge(current, next)."},
        {"row-wrap", "A flat index runs off one row into the next",
         "Test x + dx against 0 and the width before making the index. Testing the index against "
         "the array's length is not enough."},
        {"map-differs", "The search sees another map than the trace has",
         "Compare what the search reads at these cells with the map that is recorded. If a door or "
         "a unit changes them on purpose, record that as edits."},
        {"path-without-route", "It returned a path where no route exists",
         "When the open list runs out before the goal is taken, return no path. If a path that "
         "gets nearer is meant, write the status partial on the path line."},
        {"step-cost", "One direction is priced as another",
         "Where the step's cost is chosen, charge a diagonal only if dx != 0 && dy != 0, and a "
         "straight step otherwise."},
        {"g-not-summed", "G is not a sum along the path",
         "Where newG is worked out, write: newG = g[current] + step."},
        {"g-includes-h", "G takes in H at every step",
         "Where newG is worked out, add the step to g[current], not to f[current], and keep H out "
         "of G."},
        {"h-not-a-number", "H is not a number",
         "In the heuristic, look for the root of a negative number, a division by zero, or a field "
         "that is not set."},
        {"order-comparison", "The open list's comparison is wrong",
         "Take a cell as the best so far if: f < best.f || (f == best.f && h < best.h)."},
        {"crashed", "The program crashed",
         "Run it on this query in a debugger, and look at the end of its error output."},
        {"start-mismatch", "Searches from where it is not",
         "Use one function to turn a position into a cell. Check its origin, its cell size, the "
         "direction of y, and that the position is not an old or a local one."},
        {"path-blocked", "A new wall blocks its path",
         "When a cell becomes a wall, search again for each agent whose path leads through it."},
        {"inside-wall", "Stands in a wall",
         "Test a step against the walls before moving, also when the agent is pushed, steered or "
         "placed. If a wall can appear on an agent, move the agent out first."},
        {"oscillates", "Searches back and forth, and gets no nearer",
         "Keep the current path until a new one is clearly shorter, and start a new search from "
         "the cell that the agent is walking to."},
        {"left-path", "Left its path",
         "Search again when the agent is pushed or steered away from its path. If it leaves on "
         "purpose, record it as idle."},
        {"stuck", "Stuck with a path",
         "Look at what holds the agent there: a collider that the map lacks, a corner that its "
         "body does not clear, or a waypoint that it never gets close enough to. If it waits on "
         "purpose, record it as idle."},
        {"unknown-rules", "No rules that pathscope knows fit these searches",
         "Declare what the map does not show: costs, terrain, edges, agent_size, cell_size, or a "
         "state or point on each event. Or write the world as a graph."},
        {"heading-not-in-state", "The heading belongs in the state",
         "Key G, the parent and the closed set by (cell, heading), not by the cell alone."},
        {"unreachable-goal", "An unreachable goal flooded the map",
         "Label the connected regions once for each change of the map, and before each search "
         "write: "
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
        {"grazes-wall", "The path touches a wall",
         "Forbid a diagonal beside a wall, and smooth with a line as wide as the unit. If touching "
         "is meant, declare corner_cutting."},
        {"past-the-goal", "The search goes on after taking the goal",
         "Return, or leave the loop, as soon as the goal is taken from the open list."},
        {"unit-blocks", "Other units are in the way",
         "If units should not block each other's searches, leave them out of the map and let them "
         "steer around each other. If they should, nothing needs to change."},
        {"repeated-query", "The same path is asked for again",
         "Keep a cache of paths by start, goal and the state of the map, or search again only when "
         "one of them has changed."},
        {"repaths", "Searches again while its path is still good",
         "Keep following the path, and search again only when the goal moves or an edit touches "
         "the path."},
        {"shared-goal", "Many units go to one goal at once",
         "Make one flow field for each group: a single search outward from the goal until it has "
         "reached every unit, which then follow its parents."},
        {"slow-open-list", "Large searches take longer for each expansion",
         "Look for a scan in the loop. Keep the open list in a binary heap, and mark open and "
         "closed cells in an array or a hash set, not in a list."},
        {"long-search", "One search takes a whole frame's budget",
         "Give pathfinding a budget for each frame: stop the loop when it is spent, and resume it "
         "in the next."},
    }};
    return kTexts[static_cast<std::size_t>(cause)];
}

} // namespace pathscope::detail
