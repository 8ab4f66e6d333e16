"""Writes your own search as a trace for pathscope. It needs Python 3.9.

    file = open("searches.jsonl", "w", encoding="utf-8")
    recorder = Recorder(file, summary=True)
    recorder.set_map(rows, moves=4, costs=[1, 1])

    recorder.frame = frame           # in each frame
    recorder.edit(door, 0)           # when a cell changes

    search = recorder.begin(start, goal, agent=unit.id)
    search.open(cell, parent, g, h)  # whenever a cell gets a G; the start's parent is None
    search.expand(cell)              # for each cell taken
    search.path(cells)               # from start to goal, or None
"""

from __future__ import annotations

import json
import math
import threading
import time
from dataclasses import dataclass, field
from typing import Any, Iterable, Mapping, Sequence, TextIO, Union

Cell = tuple[int, int]
# A place is a cell or the id of a graph's node. It is kept, not copied, until the search ends.
Place = Union[Cell, str, int]


def _plain(value: Any) -> object:
    """Turns NumPy's numbers and arrays, and other sequences, into what JSON has."""
    return value.tolist() if hasattr(value, "tolist") else list(value)


_encode = json.JSONEncoder(separators=(",", ":"), default=_plain).encode


def _finite(value: float) -> float:
    """JSON has no infinity or NaN. The largest float stands for them; the audit reports it."""
    return value if math.isfinite(value) else 3.4e38


@dataclass(eq=False, repr=False)
class _Change:
    """One edit. It points only to the next, so those that no search needs are freed."""

    number: int = 0
    cell: Cell = (0, 0)
    before: float | None = None
    after: float = 0
    next: _Change | None = None


@dataclass(eq=False)
class _Ground:
    """A map with its edits, or a graph."""

    keys: dict[str, Any]
    rules: dict[str, Any]
    latest: _Change = field(default_factory=_Change)
    # These hold the cost of each edited cell, as of the latest and of the written change.
    costs: dict[Cell, float] = field(default_factory=dict)
    written_costs: dict[Cell, float] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self.written = self.latest

    def first_cost(self, cell: Cell) -> float | None:
        """What a character other than . and # costs is left to the reader."""
        rows = self.keys["map"]
        left, first_y = self.rules.get("offset", (0, 0))
        x, y = cell[0] - left, cell[1] - first_y
        if self.rules.get("origin") == "bottom-left":
            y = len(rows) - 1 - y
        if not (0 <= y < len(rows) and 0 <= x < len(rows[y])):
            raise ValueError(f"The cell {cell} is outside the map.")
        first: str | float = rows[y][x]
        return {".": 1, "#": 0}.get(first) if isinstance(first, str) else first

    def keys_for(self, target: _Change, is_in_file: bool) -> dict[str, Any]:
        """Brings the file to the map as it was at a change, which may undo newer edits."""
        undoes = target.number < self.written.number
        change, last = (target, self.written) if undoes else (self.written, target)
        changes = []
        while change is not last and change.next:
            change = change.next
            changes.append(change)
        edits = {}
        for change in reversed(changes) if undoes else changes:
            cost = change.before if undoes else change.after
            if cost is None:
                del self.written_costs[change.cell]
                is_in_file = False
            else:
                edits[change.cell] = self.written_costs[change.cell] = cost
        self.written = target
        keys = {} if is_in_file else dict(self.keys)
        if listed := edits if is_in_file else self.written_costs:
            keys["edits"] = [[*cell, cost] for cell, cost in listed.items()]
        return keys


class Search:
    """Comes from Recorder.begin, and is written when path() ends it."""

    def __init__(self, recorder: Recorder, ground: _Ground, header: dict[str, Any]) -> None:
        self._recorder = recorder
        self._ground = ground
        self._change = ground.latest
        self._header = header
        self._events: list[tuple[Any, ...]] = []
        self._began = time.perf_counter()

    def open(self, place: Place, parent: Place | None, g: float, h: float = 0) -> None:
        """H includes any weight."""
        self._events.append((place, parent, g, h))

    def expand(self, place: Place) -> None:
        self._events.append((place,))

    def path(self, places: Iterable[Place] | None, status: str | None = None) -> None:
        """A status such as "budget-spent" says that a path may exist all the same."""
        seconds = time.perf_counter() - self._began
        result: dict[str, Any] = {"path": None if places is None else list(places)}
        if status is not None:
            result["status"] = status
        lines = []
        if self._recorder._keeps_events(bool(result["path"]), seconds):
            lines = [self._line(*event) for event in self._events]
        else:
            result["expanded"] = list(map(len, self._events)).count(1)
        lines.append(_encode({**result, "seconds": seconds}))
        self._events.clear()
        self._recorder._write(self._header, self._ground, self._change, "\n".join(lines))

    @staticmethod
    def _line(place: Place, *opening: Any) -> str:
        if not opening:
            return _encode({"expand": place})
        parent, g, h = opening
        return _encode({"open": place, "parent": parent, "g": _finite(g), "h": _finite(h)})


class Recorder:
    """A summary keeps the events only of searches that fail, are slow or are every Nth."""

    def __init__(self, file: TextIO, *, summary: bool = False, slow_seconds: float = 0.002,
                 sample_every: int = 100) -> None:
        self.summary = summary
        self.slow_seconds = slow_seconds
        self.sample_every = sample_every
        self.frame: int | None = None
        self._file = file
        self._ground: _Ground | None = None
        self._ground_in_file: _Ground | None = None
        self._has_edges_in_file = False
        self._ended = 0
        self._lock = threading.Lock()

    def set_map(self, rows: Iterable[str | Iterable[float]], **rules: object) -> None:
        """Rows are text, or numbers with 0 for a wall, and the top one comes first.

        The rules are the keys of a trace's header. The audit works out those left out.
        """
        copy = [row if isinstance(row, str) else [float(cost) for cost in row] for row in rows]
        self._set_ground({"map": copy}, rules)

    def set_graph(self, nodes: Iterable[Mapping[str, object]], edges: Iterable[Sequence[object]],
                  **rules: object) -> None:
        """A node is {"id": 7, "at": [3, 4]}. An edge is (from, to) or (from, to, cost)."""
        graph = json.loads(_encode({"nodes": list(nodes), "edges": list(edges)}))
        self._set_ground({"graph": graph}, rules)

    def edit(self, cell: Cell, cost: float) -> None:
        """Changes one cell for the searches that begin from now on. A cost of 0 is a wall."""
        ground, cell = self._ground, (cell[0], cell[1])
        if ground is None or "map" not in ground.keys:
            raise RuntimeError("Call set_map before edit.")
        if cost != 0 and not 0.001 <= cost <= 10000:
            raise ValueError("A cost is 0 for a wall, or from 0.001 to 10000.")
        with self._lock:
            before = ground.costs.get(cell, ground.first_cost(cell))
            if before != cost:
                ground.costs[cell] = float(cost)
                ground.latest.next = _Change(ground.latest.number + 1, cell, before, float(cost))
                ground.latest = ground.latest.next

    def begin(self, start: Place, goal: Place, name: str | None = None,
              agent: str | int | None = None) -> Search:
        """Any thread may begin one. The agent is who asked."""
        ground = self._ground
        if ground is None:
            raise RuntimeError("Call set_map or set_graph before begin.")
        header = {"pathscope_trace": 2, "name": name, "frame": self.frame, "agent": agent,
                  "start": start, "goal": goal, **ground.rules}
        return Search(self, ground, {k: v for k, v in header.items() if v is not None})

    def _set_ground(self, keys: dict[str, Any], rules: dict[str, object]) -> None:
        edges = json.loads(_encode(rules.pop("edges", None)))
        self._ground = _Ground({**keys, "edges": edges} if edges else keys, rules)

    def _keeps_events(self, is_found: bool, seconds: float) -> bool:
        is_sampled = self.sample_every > 0 and self._ended % self.sample_every == 0
        self._ended += 1
        return not self.summary or is_sampled or not is_found or seconds > self.slow_seconds

    def _write(self, header: dict[str, Any], ground: _Ground, change: _Change, body: str) -> None:
        with self._lock:
            keys = ground.keys_for(change, ground is self._ground_in_file)
            if self._has_edges_in_file and "edges" not in ground.keys:
                keys["edges"] = []
            self._file.write(f"{_encode({**header, **keys})}\n{body}\n")
            self._file.flush()
            self._ground_in_file = ground
            self._has_edges_in_file = "edges" in ground.keys
