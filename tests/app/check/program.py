"""A breadth-first search for `pathscope check`, with the habits and bugs that its words name."""

import collections
import json
import os
import random
import subprocess
import sys
import time
from typing import Any, Iterator

Cell = tuple[int, int]
WORDS = sys.argv[1:]


def find_path(rows: list[str], start: Cell, goal: Cell) -> Any:
    width, height = len(rows[0]), len(rows)
    cells = "".join(rows)

    def neighbors(x: int, y: int) -> Iterator[Cell]:
        for to in ((x + 1, y), (x, y + 1), (x - 1, y), (x, y - 1)):
            if "row-wrap" in WORDS:
                index = to[1] * width + to[0]
                if 0 <= index < len(cells) and cells[index] != "#":
                    yield index % width, index // width
                continue
            is_inside = 0 <= to[0] < width and 0 <= to[1] < height
            if (is_inside or "no-bounds" in WORDS) and rows[to[1]][to[0]] != "#":
                yield to

    paths = {start: [start]}
    queue = collections.deque([start])
    while queue and goal not in paths:
        cell = queue.popleft()
        if "gives-up-by-size" in WORDS and len(paths[cell]) > width + height:
            return None
        for to in neighbors(*cell):
            if to not in paths:
                paths[to] = [*paths[cell], to]
                queue.append(to)
    return paths.get(goal, list(paths.values())[-1] if "wanders" in WORDS else None)


def is_unlucky() -> bool:
    """Seeded by a count that outlives the process, so that a restart does not repeat the luck."""
    with open("calls", "ab") as calls:
        calls.write(b".")
        return random.Random(calls.tell()).random() < 0.1


if "silent" in WORDS:
    helper = subprocess.Popen(["sleep", "600"])
    with open("pids", "w", encoding="utf-8") as file:
        file.write(f"{os.getpid()} {helper.pid}\n")
    time.sleep(600)

for line in sys.stdin:
    query = json.loads(line)
    (x, y), (goal_x, goal_y) = query["start"], query["goal"]
    path = find_path(query["map"], (x, y), (goal_x, goal_y))
    while path is None and "hangs" in WORDS:
        time.sleep(1)
    while path is None and "floods" in WORDS:
        print("searching " * 10_000)
    if (path is None and "raises" in WORDS) or ("narrow" in WORDS and len(query["map"][0]) > 7):
        raise ValueError("no path")
    if "slow" in WORDS and len(query["map"][0]) == 9:
        time.sleep(0.3 if x < 2 else 1.2)
    if path and "row-column" in WORDS:
        path = [cell[::-1] for cell in path]
    if path is None and "garbles" in WORDS:
        path = [None]
    if "stays-with-nothing" in WORDS and query["start"] == query["goal"]:
        path = []
    if "flaky" in WORDS and is_unlucky():
        path = None
    if "chatters" in WORDS:
        print(line, '{"level": "info", "path": "save.dat"}', "\0 {", "x" * 70_000, sep="\n")
        print("x" * 70_000, file=sys.stderr)
    print(json.dumps({"path": path}), end="\r\n")
    if "never-flushes" not in WORDS:
        sys.stdout.flush()
    if "leaves" in WORDS:
        break
