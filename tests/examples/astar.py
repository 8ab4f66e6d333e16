"""An A* with a common bug, for trying the check: pathscope check -- python3 astar.py"""

import heapq
import itertools
import json
import sys
from typing import Optional

Cell = tuple[int, int]


def find_path(rows: list[str], start: Cell, goal: Cell) -> Optional[list[Cell]]:
    def is_free(x: int, y: int) -> bool:
        return 0 <= y < len(rows) and 0 <= x < len(rows[0]) and rows[y][x] != "#"

    def estimate(cell: Cell) -> int:
        return 10 * (abs(cell[0] - goal[0]) + abs(cell[1] - goal[1]))

    g = {start: 0}
    paths = {start: [start]}
    closed: set[Cell] = set()
    heap = [(estimate(start), start)]
    while heap:
        x, y = cell = heapq.heappop(heap)[1]
        if cell in closed:
            continue
        print(json.dumps({"expand": cell}))
        if cell == goal:
            return paths[cell]
        closed.add(cell)
        for dx, dy in itertools.product((-1, 0, 1), repeat=2):
            to = (x + dx, y + dy)
            if to in closed or not (is_free(*to) and is_free(x + dx, y) and is_free(x, y + dy)):
                continue
            cost = g[cell] + (14 if dx and dy else 10)
            if to not in g or cost < g[to]:
                g[to], paths[to] = cost, [*paths[cell], to]
                heapq.heappush(heap, (cost + estimate(to), to))
                print(json.dumps({"open": to, "g": cost, "h": estimate(to)}))
    return None


for line in sys.stdin:
    query = json.loads(line)
    (start_x, start_y), (goal_x, goal_y) = query["start"], query["goal"]
    path = find_path(query["map"], (start_x, start_y), (goal_x, goal_y))
    print(json.dumps({"path": path}), flush=True)
