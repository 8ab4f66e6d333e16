# From pathscope: @FLAGS@
"""A heuristic for NetworkX, for Python 3.9 and later.

# #if LANDMARKS
    load_landmarks(path_of_the_landmarks_file, graph)
# #endif
    path = networkx.astar_path(graph, start, goal, heuristic)

# #if GRAPH
The nodes are the graph's ids, and the edges must weigh what they cost there.
# #else
The nodes are (x, y). @CAVEAT@
# #endif
"""

# #if USES_MATH
import math
# #endif
# #if LANDMARKS
from array import array
# #endif
# #if LINKS
from functools import lru_cache
# #endif
# #if LANDMARKS
from operator import sub
from pathlib import Path
# #endif
from typing import Any
# #if GRAPH

# x, y, z and the position in the graph's list, for each id.
PLACES: dict[str, tuple[float, float, float, int]] = {
    # => @PLACES@
}
# #endif
# #if LANDMARKS

# For each node, its costs to the landmarks and then the costs from them, negated.
_rows: dict[Any, "array[float]"] = {}


def load_landmarks(path: str, graph: Any, weight: str = "weight") -> None:
    """Call before any search. It raises ValueError unless the tables hold for the graph.

    Afterward you may remove nodes and edges, raise weights, and undo that. After any other change,
    call it again.
    """
    cells, columns, count = 16, 2, 2  # => @CELLS@, @COLUMNS@, @COUNT@
    size = 320  # => @BYTES@
    file = Path(path).read_bytes()
    if len(file) != size:
        raise ValueError("These landmarks were made for another map.")
    row_of, costs = array("i", file[:4 * cells]), array("d", file[4 * cells:])
    rows = {}
    for u in graph:
        # #if GRAPH
        node = PLACES[str(u)][3]
        # #else
        x, y = u
        # #endif
        is_outside = node < 0  # => @OUTSIDE@
        index = 0  # => @INDEX@
        if is_outside or row_of[index] < 0:
            raise ValueError(f"The landmarks were made without {u}.")
        row = costs[row_of[index] * columns:(row_of[index] + 1) * columns]
        rows[u] = row[:count] + array("d", [-cost for cost in row[-count:]])
    # If no edge is cheaper than the tables say, then no path is.
    for u, neighbors in graph.adjacency():
        for v, data in neighbors.items():
            for edge in data.values() if graph.is_multigraph() else [data]:
                if max(map(sub, rows[u], rows[v])) > edge.get(weight, 1) * (1 + 1e-6):
                    raise ValueError(f"The landmarks expect a costlier way from {u} to {v}.")
    _rows.clear()
    _rows.update(rows)


def _landmark_bound(u: Any, v: Any) -> float:
    try:
        bound: float = max(map(sub, _rows[u], _rows[v]))
    except KeyError as missing:
        raise ValueError(f"load_landmarks has not seen {missing}.") from None
    return bound
# #endif
# #if LINKS


# The entrance, the exit and the cost of each link that is cheaper than open ground.
LINKS: list[tuple[float, ...]] = [
    # => @LINKS@
]
_Place = tuple[float, ...]


def _over_ground(here: _Place, goal: _Place) -> float:
    """What the way costs at least, with no walls and none of the links."""
    # #if GRAPH
    x, y, z, goal_x, goal_y, goal_z = here + goal
    # #else
    x, y, goal_x, goal_y = here + goal
    # #endif
    # => @GROUND_VARIABLES@
    return math.hypot(x - goal_x, y - goal_y)  # => @GROUND_ESTIMATE@


@lru_cache(maxsize=8)
def _onward_costs(goal: _Place) -> dict[_Place, float]:
    """The least cost to the goal from each entrance, by Dijkstra's algorithm over the links."""
    axes = len(goal)
    waiting = {link: link[-1] + _over_ground(link[axes:-1], goal) for link in LINKS}
    onward: dict[_Place, float] = {}
    while waiting:
        best = min(waiting, key=waiting.__getitem__)
        cost = waiting.pop(best)
        onward.setdefault(best[:axes], cost)
        for link, known in waiting.items():
            waiting[link] = min(known, link[-1] + _over_ground(link[axes:-1], best[:axes]) + cost)
    return onward


def _through_links(here: _Place, goal: _Place) -> float:
    least = _over_ground(here, goal)
    for entrance, cost in _onward_costs(goal).items():
        if cost < least:
            least = min(least, _over_ground(here, entrance) + cost)
    return least
# #endif
# => @FUNCTIONS@


def heuristic(u: Any, v: Any) -> float:
    """H, with its weight."""
    # #if GRAPH
    x, y, z, _ = PLACES[str(u)]
    goal_x, goal_y, goal_z, _ = PLACES[str(v)]
    # #else
    x, y = u
    goal_x, goal_y = v
    # #endif
    # => @VARIABLES@
    estimate: float = abs(x - goal_x) + abs(y - goal_y)  # => @ESTIMATE@
    return estimate
