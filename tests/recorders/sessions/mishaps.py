"""python3 mishaps.py MODE TRACE does what mishaps_check.py describes."""

import sys
import time
from math import inf, nan

from pathscope_recorder import Recorder


def record_values(recorder: Recorder) -> None:
    start, goal = (0, 0, 0), (0, 0, 1.5)
    with recorder.begin(start, goals=[(9, 9, 9), goal], goal_radius=0.5) as search:
        search.open(start, None, 2, 1.5, state=0)
        search.expand(start, state=0)
        search.open(goal, start, 3.5, state="late", point=(1, 2, 3))
        search.path([start, goal])

    recorder.set_map([[1, 1, inf, 99999, 1]], cell_size=16,
                     edges=[((2, 0), (4, 0), 5), ((0, 0), (4, 0), inf)])
    recorder.edit((4, 0), inf)
    with recorder.begin((8, 8), (24, 8), "half \ud83d") as search:
        search.open((8, 8), None, 0, nan)
        search.expand((8, 8))
        search.open((24, 8), (8, 8), inf)
        search.path([(8, 8), (24, 8)])


def main(mode: str, trace: str) -> None:
    with open(trace, "w", encoding="utf-8") as file:
        recorder = Recorder(file, summary=mode != "values")
        if mode == "values":
            record_values(recorder)
            return
        recorder.set_map([".."])
        search = recorder.begin((0, 0), (1, 0))
        search.open((0, 0), None, 0, 1)
        search.expand((0, 0))
        if mode == "throws":
            raise RuntimeError("The search has a bug.")
        while True:
            time.sleep(0.001)
            if mode != "stalls":
                search.expand((0, 0))


if __name__ == "__main__":
    main(*sys.argv[1:])
