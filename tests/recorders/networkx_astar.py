"""python3 networkx_astar.py LEVEL.txt QUERIES.csv manhattan|squared

Prints a trace of NetworkX's A*, which is not modified: wrappers around its heap tell of what it
does. The header declares no rules.
"""

import heapq
import json
import sys
from pathlib import Path
from typing import Optional

import networkx  # type: ignore[import]
from networkx.algorithms.shortest_paths import astar  # type: ignore[import]

Cell = tuple[int, int]
# An entry holds F, a counter, the cell, G and the parent.
Entry = tuple[float, int, Cell, float, Optional[Cell]]


def push(queue: list[Entry], entry: Entry) -> None:
    f, _, cell, g, parent = entry
    print(json.dumps({"open": cell, "parent": parent, "g": g, "h": f - g}))
    heapq.heappush(queue, entry)


def pop(queue: list[Entry]) -> Entry:
    entry = heapq.heappop(queue)
    print(json.dumps({"expand": entry[2]}))
    return entry


def main(level: str, queries: str, formula: str) -> None:
    rows = Path(level).read_text(encoding="utf-8").split()
    graph = networkx.grid_2d_graph(len(rows[0]), len(rows))
    graph.remove_nodes_from([(x, y) for x, y in graph if rows[y][x] == "#"])
    astar.heappush, astar.heappop = push, pop
    power = 2 if formula == "squared" else 1

    def estimate(a: Cell, b: Cell) -> float:
        return float(abs(a[0] - b[0]) ** power + abs(a[1] - b[1]) ** power)

    for line in Path(queries).read_text(encoding="utf-8").splitlines()[1:]:
        x, y, goal_x, goal_y = map(int, line.split(",")[2:6])
        start, goal = (x, y), (goal_x, goal_y)
        print(json.dumps({"pathscope_trace": 2, "map": rows, "start": start, "goal": goal}))
        print(json.dumps({"path": networkx.astar_path(graph, start, goal, estimate)}))


if __name__ == "__main__":
    main(*sys.argv[1:])
