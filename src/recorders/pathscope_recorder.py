"""Writes your own search as a trace for pathscope. It needs Python 3.9.

    file = open("searches.jsonl", "w", encoding="utf-8")
    recorder = Recorder(file, summary=True)
    recorder.set_map(rows, moves=4, costs=[1, 1])

    recorder.frame = frame               # in each frame
    recorder.edit(door, 0)               # when a cell changes

    with recorder.begin(start, goal, agent=unit.id) as search:
        search.open(cell, parent, g, h)  # whenever a cell gets a G; the start's parent is None
        search.expand(cell)              # for each cell taken
        search.path(cells)               # from start to goal, or None
"""

from __future__ import annotations

import atexit
import io
import json
import os
import threading
import time
from typing import Any, Iterable, Mapping, Sequence, TextIO, Union

Cell = tuple[int, int]
# A place is two or three numbers, or an id. It is kept, not copied, until it is written.
Place = Union[Sequence[float], str, int]

# A search that has run for a second may never end, so its events are written early. After a minute
# it is left alone.
_LONG_SECONDS, _FORGOTTEN_SECONDS, _SWEEP_SECONDS = 1, 60, 0.25
_MOST_EARLY_EVENTS, _MOST_EVENTS_AT_EXIT = 100_000, 2_000_000


def _plain(value: Any) -> object:
    """Turns NumPy's numbers and arrays, and other sequences, into what JSON has."""
    return value.tolist() if hasattr(value, "tolist") else list(value)


_encoder = json.JSONEncoder(separators=(",", ":"), default=_plain)


def _encode(value: object) -> str:
    """JSON has no infinity or NaN, so they are written as text."""
    text = _encoder.encode(value)
    if "Infinity" in text or "NaN" in text:
        return _encoder.encode(json.loads(text, parse_constant=str))
    return text


def _given(**keys: object) -> dict[str, object]:
    return {key: value for key, value in keys.items() if value is not None}


class Search:
    """Comes from Recorder.begin. In a with statement, its events are written even if it raises."""

    def __init__(self, recorder: Recorder, number: int) -> None:
        self._recorder = recorder
        self._id = number
        self._events: list[tuple[Any, ...]] = []
        self._written = self._expanded = 0
        self._has_ended = False
        self._began = time.perf_counter()

    def __enter__(self) -> Search:
        return self

    def __exit__(self, *error: object) -> None:
        self._recorder._end(self, None)

    def open(self, place: Place, parent: Place | None, g: float, h: float = 0, *,
             state: object = None, point: Sequence[float] | None = None) -> None:
        """H includes any weight.

        A state, such as a time, tells apart the entries at one place. The point is where this
        entry stands on its navmesh face.
        """
        self._events.append((place, state, parent, g, h, point))

    def expand(self, place: Place, *, state: object = None) -> None:
        self._events.append((place, state))
        self._expanded += 1
        if not self._expanded & 63:
            self._recorder._sweep()

    def path(self, places: Iterable[Place] | None, status: str | None = None) -> None:
        """A status such as "budget-spent" says that a path may exist all the same."""
        seconds = time.perf_counter() - self._began
        path = None if places is None else list(places)
        self._recorder._end(self, {"path": path, **_given(status=status, seconds=seconds)})

    def _take_lines(self, limit: int | None = None) -> str:
        """Formats the events that have not been written."""
        events = self._events[self._written:limit]
        self._written += len(events)
        return "".join(self._line(self._keys(*event)) for event in events)

    def _line(self, keys: dict[str, object]) -> str:
        return _encode(dict(keys, search=self._id)) + "\n"

    @staticmethod
    def _keys(place: Place, state: object, *opening: Any) -> dict[str, object]:
        if not opening:
            return {"expand": place, **_given(state=state)}
        parent, g, h, point = opening
        return {"open": place, "parent": parent, **_given(g=g, h=h, state=state, point=point)}


class Recorder:
    """A summary keeps the events only of searches that fail, are slow or are every Nth."""

    def __init__(self, file: TextIO, *, summary: bool = False, slow_seconds: float = 0.002,
                 sample_every: int = 100) -> None:
        self.summary = summary
        self.slow_seconds = slow_seconds
        self.sample_every = sample_every
        self.frame: int | None = None
        self._file = file
        # An exception closes a file in a with statement before the program exits.
        name = getattr(file, "name", None)
        is_plain = isinstance(getattr(file, "buffer", None), io.BufferedWriter)
        is_on_disk = is_plain and isinstance(name, str) and os.path.isfile(name)
        self._path = os.path.abspath(str(name)) if is_on_disk else None
        self._lock = threading.RLock()
        self._rules: dict[str, object] = {}
        self._has_map = self._has_edges = self._has_units = False
        # What the next header must say of the world, and the latest edit of each cell.
        self._unwritten_world: dict[str, object] = {}
        self._unwritten_edits: dict[Cell, float] = {}
        self._edited_costs: dict[Cell, float] = {}
        self._running: set[Search] = set()
        self._free_ids: list[int] = []
        self._last_id = self._ended = 0
        self._last_sweep = 0.0

    def set_map(self, rows: Iterable[str | Iterable[float]], **rules: object) -> None:
        """Rows are text, or numbers with 0 for a wall, and the top one comes first.

        The rules are the keys of a trace's header. The audit works out those left out. Without a
        map or a graph, the events are the world.
        """
        copy = [row if isinstance(row, str) else [float(cost) for cost in row] for row in rows]
        self._set_world({"map": copy}, rules)

    def set_graph(self, nodes: Iterable[Mapping[str, object]], edges: Iterable[Sequence[object]],
                  **rules: object) -> None:
        """A node is {"id": 7, "at": [3, 4]}. An edge is (from, to) or (from, to, cost)."""
        graph = json.loads(_encode({"nodes": list(nodes), "edges": list(edges)}))
        self._set_world({"graph": graph}, rules)

    def edit(self, cell: Cell, cost: float) -> None:
        """Changes one cell for the searches that begin from now on. A cost of 0 is a wall."""
        if not self._has_map:
            raise RuntimeError("Call set_map before edit.")
        cell = (cell[0], cell[1])
        with self._lock:
            if self._edited_costs.get(cell) != cost:
                self._unwritten_edits[cell] = self._edited_costs[cell] = float(cost)

    def begin(self, start: Place, goal: Place | None = None, name: str | None = None,
              agent: str | int | None = None, *, goals: Iterable[Place] | None = None,
              goal_radius: float | None = None) -> Search:
        """Any thread may begin one. The agent is who asked.

        The search may end at any of the goals, or within the radius of one.
        """
        self._sweep()
        with self._lock:
            edits = [[*cell, cost] for cell, cost in self._unwritten_edits.items()]
            header = _given(pathscope_trace=3, new_run=self._last_id == 0 or None, name=name,
                            frame=self.frame, agent=agent, start=start, goal=goal, goals=goals,
                            goal_radius=goal_radius, **self._rules, **self._unwritten_world,
                            edits=edits or None)
            search = Search(self, self._free_ids.pop() if self._free_ids else self._last_id + 1)
            self._write(search._line(header))
            self._last_id = max(self._last_id, search._id)
            self._unwritten_world, self._unwritten_edits = {}, {}
            self._running.add(search)
            _busy_recorders.add(self)
        search._began = time.perf_counter()
        return search

    def flush_running_searches(self) -> None:
        """Writes the events of searches that have not ended. The program's exit calls it."""
        with self._lock:
            text = "".join(search._take_lines(_MOST_EVENTS_AT_EXIT) for search in self._running)
            if not getattr(self._file, "closed", False):
                self._write(text)
            elif text and self._path and os.path.isfile(self._path):
                with open(self._path, "a", encoding=self._file.encoding) as file:
                    file.write(text)

    def _set_world(self, world: dict[str, object], rules: dict[str, object]) -> None:
        edges = json.loads(_encode(rules.pop("edges", None)))
        with self._lock:
            # Edges and units hold in the file until they are replaced.
            self._has_edges = self._has_edges or bool(edges)
            units = {"cell_size": 1, "world_origin": [0, 0]} if self._has_units else {}
            self._has_units = self._has_units or "cell_size" in rules or "world_origin" in rules
            self._rules = {**units, **rules}
            self._unwritten_world = {**world, "edges": edges or []} if self._has_edges else world
            self._unwritten_edits, self._edited_costs = {}, {}
            self._has_map = "map" in world

    def _end(self, search: Search, result: dict[str, Any] | None) -> None:
        with self._lock:
            if search._has_ended:
                return
            search._has_ended = True
            self._running.discard(search)
            if not self._running:
                _busy_recorders.discard(self)
            is_sampled = self.sample_every > 0 and self._ended % self.sample_every == 0
            self._ended += 1
        if result is None:
            text = search._take_lines()
        # Once some events are in the file, the rest must follow.
        elif (not self.summary or is_sampled or not result["path"] or search._written > 0
              or result["seconds"] > self.slow_seconds):
            text = search._take_lines() + search._line(result)
        else:
            text = search._line({**result, "expanded": search._expanded})
        with self._lock:
            self._write(text)
            self._free_ids.append(search._id)

    def _sweep(self) -> None:
        """Writes the events of long searches, whether they hang or their caller has raised."""
        now = time.perf_counter()
        if now - self._last_sweep < _SWEEP_SECONDS:
            return
        with self._lock:
            self._last_sweep = now
            for search in [old for old in self._running if now - old._began > _LONG_SECONDS]:
                self._write(search._take_lines(_MOST_EARLY_EVENTS))
                if now - search._began > _FORGOTTEN_SECONDS:
                    self._running.remove(search)

    def _write(self, text: str) -> None:
        if text:
            self._file.write(text)
            self._file.flush()


_busy_recorders: set[Recorder] = set()


@atexit.register
def _flush_at_exit() -> None:
    for recorder in list(_busy_recorders):
        recorder.flush_running_searches()
