"""Plays the scripts of pathfinder_runs_test.cpp on exported pathfinders: host.py NAME.py..."""

import json
import runpy
import sys
from pathlib import Path

for file in sys.argv[1:]:
    lines = Path(file).with_suffix(".script").read_text().splitlines()
    size, costs, *steps = ([json.loads(word) for word in line.split()] for line in lines)
    finder = runpy.run_path(file)["TunedPathfinder"](*size, costs)
    for step in steps:
        if len(step) == 3:
            finder.set_cost(step[:2], step[2])
            continue
        table = getattr(finder, "_table", None)
        path = finder.find_path(step[:2], step[2:])
        was_rebuilt = table is not getattr(finder, "_table", None)
        print(finder.cost, finder.expanded, int(was_rebuilt), *(n for cell in path for n in cell))
