"""python3 session.py MODE TRACE plays the session that check.py describes."""

from __future__ import annotations

import random
import sys

from pathscope_recorder import Cell, Recorder, Search


def is_free(cell: Cell, is_shut: bool) -> bool:
    x, y = cell
    return abs(x) <= 4 and abs(y) <= 2 and (x != 0 or (y == 0 and not is_shut))


def find(recorder: Recorder, agent: int, is_shut: bool) -> tuple[Search, list[Cell] | None]:
    start, goal = (-4, agent - 1), (4, agent)
    search = recorder.begin(start, goal, 'a "b"\t\\', agent)
    search.open(start, None, 0)
    paths = {start: [start]}
    queue = [start]
    for cell in queue:
        search.expand(cell)
        if cell == goal:
            break
        for dx, dy in ((1, 0), (0, 1), (-1, 0), (0, -1)):
            near = (cell[0] + dx, cell[1] + dy)
            if is_free(near, is_shut) and near not in paths:
                paths[near] = [*paths[cell], near]
                queue.append(near)
                search.open(near, cell, 1.1 * len(paths[cell]))
    return search, paths.get(goal)


def shuffle(recorder: Recorder) -> None:
    dice = random.Random(1)
    running = []
    for step in range(2000):
        if step % 100 == 0:
            costs = [2, 3, 4, 5]
            recorder.set_map(["2345"] if step % 200 else [costs])
        x = dice.randrange(4)
        costs[x] = dice.randrange(6)
        recorder.edit((x, 0), costs[x])
        running.append(recorder.begin((0, 0), (3, 0), "".join(map(str, costs))))
        while len(running) > dice.randrange(20):
            running.pop(dice.randrange(len(running))).path(None)


def main(mode: str, trace: str) -> None:
    with open(trace, "w", encoding="utf-8") as file:
        recorder = Recorder(file, summary=mode != "full", sample_every=10,
                            slow_seconds=-1 if mode == "slow" else 1000)
        if mode == "shuffled":
            shuffle(recorder)
            return
        recorder.set_map(["....#...."] * 2 + ["........."] + ["....#...."] * 2, moves=4,
                         costs=[1.1, 2], origin="bottom-left", offset=[-4, -2],
                         algorithm="dijkstra")
        late: list[tuple[Search, list[Cell] | None]] = []
        for frame in range(40):
            is_shut = frame // 5 % 2 == 1
            recorder.frame = frame
            recorder.edit((0, 0), 0 if is_shut else 1)
            first, *others = [find(recorder, agent, is_shut) for agent in range(3)]
            for search, path in others + late:
                search.path(path)
            late = [first]
        first[0].path(first[1])


if __name__ == "__main__":
    main(*sys.argv[1:])
