"""Prints a short play session, with frames, agents, edits and a summary."""

import sys

from pathscope_recorder import Recorder

recorder = Recorder(sys.stdout, summary=True, slow_seconds=1000)
recorder.set_map(["...", "..."], moves=4, costs=[1, 1])
for frame in range(3):
    recorder.frame = frame
    recorder.edit((2, 1), frame)
    search = recorder.begin((0, 0), (1, 0), "patrol", f"guard {frame}")
    search.open((0, 0), None, 0, 1)
    search.expand((0, 0))
    search.open((1, 0), (0, 0), 1, 0)
    search.path([(0, 0), (1, 0)])
