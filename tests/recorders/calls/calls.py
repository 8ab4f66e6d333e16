"""python3 calls.py MODE does what calls_check.py describes."""

# The searches here are lambdas.
# mypy: allow-untyped-calls

import asyncio
import contextlib
import inspect
import io
import json
import math
import os
import sys
import time
from types import SimpleNamespace
from typing import Any

from pathscope_recorder import CheckEvents, Recorder, answer_check

PATH = [[0, 0], [1, 0], [2, 0]]


def play() -> None:
    recorder = Recorder(sys.stdout, summary=True)
    recorder.set_map(["...", "..."], cell_size=10)
    unit = SimpleNamespace(x=5, y=5)
    find = recorder.wrap(lambda start, goal: [start, (15, 5), goal])
    for frame in range(107):
        unit.x += frame >= 100
        recorder.position(7, unit)
        if frame == 1:
            recorder.agent = 7
            find(goal={"x": 25, "y": 5}, start=unit).clear()
        if frame == 103:
            recorder.edit((1, 1), 0)
        if frame >= 105:
            recorder.idle(7)


def queue() -> None:
    recorder = Recorder(sys.stdout)
    recorder.set_map(["." * 9])
    cells = [(x, 0) for x in range(9)]
    waiting: list[Any] = []
    ask = recorder.wrap(lambda start, goal, done: waiting.append(done), callback=True)
    askers: dict[int, list[Any]] = {0: [1, 2], 291: [None]}
    for frame in range(294):
        recorder.frame = frame
        for agent in askers.get(frame, []):
            recorder.agent = agent
            ask(cells[0], cells[8], len)
        if frame in (290, 292):
            recorder.edit(SimpleNamespace(x=4, y=0), frame == 292)
        if frame in (200, 293):
            waiting.pop()(cells)
        recorder.position(1, 0.5, 0.5)
        recorder.position(2, 0.5 + min(8, max(0, frame - 200) / 10), 0.5)
    recorder.set_map(["." * 9])
    ask(cells[0], cells[8], len)
    recorder.set_map(["." * 9])
    waiting.pop()(cells)
    store = recorder.wrap(lambda start, goal: waiting.append(cells))
    for _ in range(2):
        store(cells[0], cells[8])
    os._exit(0)


class Recording(Recorder):
    def __init__(self, **settings: Any) -> None:
        self.file = io.StringIO()
        super().__init__(self.file, **settings)
        self.set_map(["..."])

    def column(self, key: str) -> list[Any]:
        return [line[key] for line in map(json.loads, self.file.getvalue().splitlines())
                if key in line]


def check_arguments() -> None:
    recorder = Recording()
    find = recorder.wrap(lambda *args: reversed(PATH[::-1]))
    for args in [(0, 0, 2, 0), (["..."], [0, 0], (2, 0, 0), 99), ((0, 0), 2, 0), (0, 0, (2, 0))]:
        assert list(find(*args)) == PATH
    assert recorder.column("start") == [[0, 0]] * 4 and recorder.column("goal") == [[2, 0]] * 4
    assert recorder.column("path") == [PATH] * 4

    class Unit:
        go = recorder.wrap(lambda self, goal: ([goal], 1), query=lambda self, goal: ((0, 0), goal),
                           agent=lambda self, goal: "orc", path=lambda result: result[0])

    assert Unit().go((1, 0)) == ([(1, 0)], 1)
    assert recorder.column("agent") == ["orc"] and recorder.column("path")[-1] == [[1, 0]]


def check_mishaps() -> None:
    recorder = Recording()
    with contextlib.redirect_stderr(io.StringIO()) as warnings:
        for _ in range(2):
            assert recorder.wrap(lambda *args: PATH)(9, 0, 0, 2, 0) is PATH
            assert list(recorder.wrap(lambda *args: (cell for cell in PATH))(0, 0, 2, 0)) == PATH
            recorder.position(1, math.nan, 0)
        with contextlib.suppress(ZeroDivisionError):
            recorder.wrap(lambda *args: 1 / 0)(0, 0, 2, 0)
            raise AssertionError("The error was swallowed.")
        recursive: Any = recorder.wrap(lambda x, *rest: recursive(x + 1, *rest) if x < 2 else PATH)
        recursive(0, 0, 2, 0)
        assert recorder.column("status") == ["canceled", "canceled", "threw"]
        assert len(recorder.column("start")) == 4
        recorder.file.close()
        assert recursive(0, 0, 2, 0) is PATH
    assert len(warnings.getvalue().splitlines()) == 4, warnings.getvalue()


def check_nothing() -> None:
    recorder = Recording()
    find = recorder.wrap(lambda start, goal, result: result)
    with contextlib.redirect_stderr(io.StringIO()):
        for result in (None, PATH[:0], None, PATH, None):
            find((0, 0), (2, 0), result)
    assert recorder.column("status") == ["canceled"] * 2 and len(recorder.column("path")) == 5


def check_positions() -> None:
    recorder = Recording(tile_size=16, plane="xz")
    for frame in range(12):
        recorder.frame = 1000 + frame
        recorder.position(1, 8 if frame < 10 else 24, 99, 8)
    assert recorder.column("frame")[1:] == [1000, 1009, 1010]
    assert recorder.column("at") == [[0.5, 0.5], [0.5, 0.5], [1.5, 0.5]]
    for agent in range(5000):
        recorder.frame = agent
        recorder.position(agent, 0, 0)
    assert len(recorder._tracks) <= 1024


def check_waiting() -> None:
    now = [0.0]
    time.perf_counter = lambda: now[0]
    recorder = Recording()

    def spend(seconds: float) -> None:
        now[0] += seconds

    @recorder.wrap
    async def find(*args: int) -> object:
        spend(1)
        asyncio.get_running_loop().call_soon(spend, 100)
        await asyncio.sleep(0)
        spend(2)
        return PATH

    async def ask_and_cancel() -> None:
        assert await find(0, 0, 2, 0) is PATH
        recorder.agent = 1
        task = asyncio.create_task(find(0, 0, 2, 0))
        recorder.agent = 2
        await asyncio.sleep(0)
        task.cancel()
        await asyncio.wait([task])
        assert task.cancelled()

    assert inspect.iscoroutinefunction(find)
    asyncio.run(ask_and_cancel())
    waiting: list[Any] = []
    answers: list[object] = []
    ask = recorder.wrap(lambda start, goal, done: waiting.append(done), callback=True)
    ask((0, 0), (2, 0), done=answers.append)
    spend(100)
    waiting[0](PATH)
    assert answers == [PATH] and recorder.column("path") == [PATH, None, PATH]
    assert recorder.column("seconds") == [3, 1, 0] and recorder.column("status") == ["canceled"]
    assert recorder.column("agent") == [1, 2]


def answer(rows: list[str], start: tuple[int, int], goal: object, search: CheckEvents) -> object:
    if rows[start[1]][start[0]] == "#":
        print("thinking...", end="")
        return None
    search.open(start, None, 0, 1)
    search.expand(start)
    return reversed([goal, start])


if sys.argv[1] == "play":
    play()
elif sys.argv[1] == "queue":
    queue()
elif sys.argv[1] == "check":
    answer_check(answer)
else:
    for check in (check_arguments, check_mishaps, check_nothing, check_positions, check_waiting):
        check()
