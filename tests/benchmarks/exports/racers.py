"""The Python part of race.py: racers.py NAME..., in a folder with the course and the exports."""

import math
import runpy
import statistics
import sys
import time
from collections.abc import Callable
from functools import partial
from heapq import heappop, heappush
from pathlib import Path
from typing import Any

import networkx  # type: ignore

Point = tuple[int, int]
# Returns the path's cost, and the expansions if it counts them.
Racer = Callable[[Point, Point], tuple[float, int]]

(WIDTH, HEIGHT), CELLS, *QUERIES = (
    list(map(int, line.split())) for line in Path("course").read_text().splitlines())
FREE = {(i % WIDTH, i // WIDTH) for i, cell in enumerate(CELLS) if cell}
STEPS = [(dx, dy, math.hypot(dx, dy)) for dx in (-1, 0, 1) for dy in (-1, 0, 1) if dx or dy]


def octile(a: Point, b: Point) -> float:
    dx, dy = abs(a[0] - b[0]), abs(a[1] - b[1])
    return max(dx, dy) + (math.sqrt(2) - 1) * min(dx, dy)


def steps_from(x: int, y: int) -> list[tuple[Point, float]]:
    return [((x + dx, y + dy), cost) for dx, dy, cost in STEPS
            if (x + dx, y + dy) in FREE and (x + dx, y) in FREE and (x, y + dy) in FREE]


def plain(start: Point, goal: Point) -> tuple[float, int]:
    """A* as the textbooks have it, with a heap and a dict."""
    heap, g, parent, closed = [(0.0, start)], {start: 0.0}, {start: start}, set()
    while (cell := heappop(heap)[1]) != goal:
        if cell in closed:
            continue
        closed.add(cell)
        for other, step in steps_from(*cell):
            if (cost := g[cell] + step) < g.get(other, math.inf):
                g[other], parent[other] = cost, cell
                heappush(heap, (cost + octile(other, goal), other))
    path = [goal]
    while path[-1] != start:
        path.append(parent[path[-1]])
    return g[goal], len(closed)


def whole(name: str) -> Racer:
    finder = runpy.run_path(f"{name}.py")["TunedPathfinder"](WIDTH, HEIGHT, CELLS)

    def race(start: Point, goal: Point) -> tuple[float, int]:
        finder.find_path(start, goal)
        return finder.cost, finder.expanded
    return race


def in_networkx(graph: Any, name: str = "") -> Racer:
    code = runpy.run_path(f"{name}.py") if name else {"heuristic": octile}
    if "load_landmarks" in code:
        code["load_landmarks"](f"{name}.landmarks", graph)
    expansions: dict[tuple[Point, Point], int] = {}

    def race(start: Point, goal: Point) -> tuple[float, int]:
        if (start, goal) not in expansions:
            # The first lap counts them, and is not timed.
            left = set()

            def weight(u: Point, _: Point, edge: Any) -> Any:
                left.add(u)
                return edge["weight"]
            networkx.astar_path(graph, start, goal, code["heuristic"], weight)
            expansions[start, goal] = len(left)
        cost = networkx.astar_path_length(graph, start, goal, code["heuristic"])
        return cost, expansions[start, goal]
    return race


def main() -> None:
    graph = networkx.Graph()
    graph.add_weighted_edges_from((cell, *step) for cell in FREE for step in steps_from(*cell))
    makers: dict[str, Callable[[], Racer]] = {
        "plain": lambda: plain, "NetworkX": partial(in_networkx, graph)}
    for name in sys.argv[1:]:
        is_whole = "heuristic" not in name
        makers[name] = partial(whole, name) if is_whole else partial(in_networkx, graph, name)
    racers, builds, answers = {}, {}, {}
    for name, make in makers.items():
        began = time.process_time()
        racers[name] = make()
        builds[name] = time.process_time() - began
    laps: dict[str, list[float]] = {name: [] for name in racers}
    for _ in range(4):
        for name, racer in racers.items():
            began = time.process_time()
            answers[name] = [racer((x, y), (to_x, to_y)) for x, y, to_x, to_y in QUERIES]
            laps[name].append((time.process_time() - began) / len(QUERIES))
    for name, found in answers.items():
        costs, expansions = zip(*found)
        print(name, builds[name], statistics.median(laps[name][1:]), statistics.mean(expansions),
              *costs)


if __name__ == "__main__":
    main()
