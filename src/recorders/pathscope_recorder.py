"""Records your game's pathfinding as a trace for pathscope. It needs Python 3.9.

    recorder = Recorder(open("game.jsonl", "w", encoding="utf-8"), tile_size=32)
    recorder.set_map(rows)                  # text, or numbers with 0 for a wall
    find_path = recorder.wrap(find_path)    # it takes cells; if pixels, give the map
                                            # cell_size=32, and no tile_size

    recorder.agent = unit.id                # before a unit asks for a path
    recorder.position(unit.id, unit.pos)    # in each frame, in pixels
    recorder.idle(unit.id)                  # when it stops on purpose
    recorder.edit((column, row), 0)         # when a cell changes

To record the inside of a search of your own, call begin in place of wrap. See also
record_networkx, and answer_check for `pathscope check`.
"""

from __future__ import annotations

import atexit
import copy
import functools
import inspect
import io
import json
import math
import numbers
import os
import sys
import threading
import time
import types
from typing import (Any, Callable, Generator, Iterable, Mapping, Sequence, TextIO, TypeVar, Union,
                    cast)

Cell = tuple[int, int]
Point = tuple[float, ...]
Agent = Union[str, int]
Find = TypeVar("Find", bound=Callable[..., Any])
# A place is two or three numbers, or an id. It is kept, not copied, until it is written.
Place = Union[Sequence[float], str, int]

# A search that has run for a second may never end, so its events are written early. After a minute
# it is left alone.
_LONG_SECONDS, _FORGOTTEN_SECONDS, _SWEEP_SECONDS = 1, 60, 0.25
_MOST_EARLY_EVENTS, _MOST_EVENTS_AT_EXIT = 100_000, 2_000_000
# The position of an agent that stands is written this many frames apart.
_STANDING_FRAMES = 60
# An agent that has waited this long for a path is idle. Past that many agents, most are gone.
_WAITING_FRAMES, _MOST_WAITING_AGENTS = 60, 10_000
# Copying one of these leaves the game's own unread.
_LIST_ITERATORS: tuple[type, ...] = (type(iter([])), type(reversed([])), type(iter(())), reversed)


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


def _is_number(value: object) -> bool:
    kind = type(value)
    return kind is int or kind is float or (kind is not bool and isinstance(value, numbers.Real))


def _is_id(value: object) -> bool:
    return isinstance(value, (str, int, numbers.Integral)) and not isinstance(value, bool)


def _point(value: Any) -> Point | None:
    """Copies a point of the game's, if the value is one."""
    parts: list[Any]
    if isinstance(value, Mapping):
        parts = [value.get(axis) for axis in "xyz"]
    elif hasattr(value, "x") and hasattr(value, "y"):
        parts = [value.x, value.y, getattr(value, "z", None)]
    elif hasattr(value, "__getitem__") and hasattr(value, "__len__") and len(value) in (2, 3):
        parts = [*value]
    else:
        return None
    if len(parts) == 3 and parts[2] is None:
        parts.pop()
    is_point = all(_is_number(part) and math.isfinite(part) for part in parts)
    return tuple(parts) if is_point else None


def _checked_agent(agent: Any) -> Agent:
    if not _is_id(agent):
        raise TypeError("An agent is an integer or text, such as unit.id.")
    return cast(Agent, agent)


class _Track:
    """An agent's last report, and the last one that was written."""

    def __init__(self, frame: int) -> None:
        self.frame = self.written_frame = frame
        self.point: Point = ()
        self.written_point: Point = ()
        self.is_idle = False

    def due(self, frame: int, point: Point, step: float) -> list[tuple[int, Point]]:
        """A position is written if it is new, a step from the last one written, or much later."""
        is_new = len(self.written_point) != len(point)
        has_moved = is_new or math.dist(point, self.written_point) >= step
        if not has_moved and abs(frame - self.written_frame) < _STANDING_FRAMES:
            return []
        reports = [(frame, point)]
        # It stood, if it kept under a tenth of a step a frame. Without that line, it would seem to
        # have crept here.
        if (has_moved and not is_new and 0 < frame - self.frame < _STANDING_FRAMES
                and math.dist(self.point, self.written_point)
                < 0.1 * step * (self.frame - self.written_frame)):
            reports.insert(0, (self.frame, self.point))
        self.written_frame, self.written_point = frame, point
        return reports


class _Call:
    """One call of a wrapped function. It adds up the time in which that runs.

    One that may wait is written only when it ends, since a request that the game drops is no hang.
    """

    def __init__(self, recorder: Recorder, query: dict[str, Any], path: Callable[..., object],
                 thread: threading.local, may_wait: bool) -> None:
        self._recorder, self._path, self._thread = recorder, path, thread
        with recorder._lock:
            self._query = recorder._ask(**query)
            self._world_version = recorder._world_version
            if may_wait:
                recorder._write_world()
            self._search = None if may_wait else recorder._begin(self._query)
        self._seconds = 0.0
        self._running_since: float | None = None

    def __enter__(self) -> _Call:
        return self

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        if error is not None:
            # Many games raise to say that there is no path.
            self._end(None, "threw" if isinstance(error, Exception) else "canceled")

    def finish(self, *results: object, **keywords: object) -> None:
        self._stop_clock()
        if self._search and self._search._has_ended:
            return
        try:
            # Nothing tells which of the two maps the search saw.
            if self._world_version != self._recorder._world_version:
                raise ValueError("A search is not judged if the map changes before it answers.")
            self._end(self._path(*results, **keywords))
        except Exception as error:
            self._recorder._complain(error)
            self._end(None, "canceled")

    def with_observed_callback(self, args: tuple[Any, ...], keywords: dict[str, Any]
                               ) -> tuple[tuple[Any, ...], dict[str, Any]]:
        given: dict[Any, Any] = {**dict(enumerate(args)), **keywords}
        key = next((key for key in reversed(given) if callable(given[key])), None)
        if key is None:
            self._recorder._complain("The wrapped function was given no callback.")
            self._end(None, "canceled")
            return args, keywords
        deliver = given[key]

        def observed(*results: object, **named: object) -> object:
            self.finish(*results, **named)
            return deliver(*results, **named)

        given[key] = observed
        return tuple(given.pop(index) for index in range(len(args))), given

    def run(self, function: Callable[..., Any], /, *args: Any, **keywords: Any) -> Any:
        self._thread.is_inside = True
        self._running_since = time.perf_counter()
        try:
            return function(*args, **keywords)
        finally:
            self._stop_clock()

    @types.coroutine
    def drive(self, coroutine: Any) -> Generator[Any, Any, Any]:
        """Does what await does, and times each stretch between two waits."""
        resume, value = coroutine.send, None
        while True:
            try:
                awaited = self.run(resume, value)
            except StopIteration as stop:
                return stop.value
            try:
                resume, value = coroutine.send, (yield awaited)
            except BaseException as error:
                resume, value = coroutine.throw, error

    def _stop_clock(self) -> None:
        since, self._running_since = self._running_since, None
        if since is not None:
            self._seconds += time.perf_counter() - since
        self._thread.is_inside = False

    def _end(self, path: object, status: str | None = None) -> None:
        result = {"path": path, **_given(status=status, seconds=self._seconds)}
        with self._recorder._lock:
            if self._search is None:
                self._recorder._write_world()
                self._search = self._recorder._begin(self._query)
        self._recorder._end(self._search, result, has_events=False)


class _AsyncWrapper(functools.partial[Any]):
    """Notes who asks when it is called, since a coroutine may start after others have asked.

    It is a partial so that inspect.iscoroutinefunction sees through it.
    """

    def __call__(self, /, *args: Any, **keywords: Any) -> Any:
        (take_agent,) = self.args
        return self.func(take_agent(), *args, **keywords)

    def __get__(self, instance: object, owner: object = None) -> object:
        return self if instance is None else types.MethodType(self, instance)


class Search:
    """Comes from Recorder.begin. In a with statement, its events are written even if it raises."""

    def __init__(self, recorder: Recorder, number: int, agent: Agent | None) -> None:
        self._recorder = recorder
        self._agent = agent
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
    """A summary keeps the events only of searches that fail, are slow or are every Nth.

    For a game that searches in cells, tile_size is the size of one in the units of position().
    The plane, "xy" or "xz", says which two of a point's three numbers lie on the map. On a graph,
    an agent moves graph_step before its position is written again.
    """

    def __init__(self, file: TextIO, *, summary: bool = False, slow_seconds: float = 0.002,
                 sample_every: int = 100, tile_size: float | Sequence[float] | None = None,
                 plane: str | None = None, graph_step: float = 0.2) -> None:
        self.summary = summary
        self.slow_seconds = slow_seconds
        self.sample_every = sample_every
        self.tile_size = tile_size
        self.plane = plane
        self.graph_step = graph_step
        # Until you set the frame, a new one is counted whenever an agent is reported again.
        self.frame: int | None = None
        self._counted_frame: int | None = None
        # When the last search ended, unless a position has come since.
        self._quiet_since = math.inf
        self._tracks: dict[Agent, _Track] = {}
        self._most_tracks = 1024
        # The frame since which each agent has waited for a path.
        self._waiting_since: dict[Agent, int] = {}
        self._thread = threading.local()
        self._warnings: set[str] = set()
        self._networkx = _NetworkxMirror(self)
        self._file = file
        # An exception closes a file in a with statement before the program exits.
        name = getattr(file, "name", None)
        is_plain = isinstance(getattr(file, "buffer", None), io.BufferedWriter)
        is_on_disk = is_plain and isinstance(name, str) and os.path.isfile(name)
        self._path = os.path.abspath(str(name)) if is_on_disk else None
        self._lock = threading.RLock()
        self._rules: dict[str, Any] = {}
        self._has_map = self._has_graph = self._has_edges = self._has_units = False
        self._has_header = self._has_write_failed = False
        self._step = graph_step
        # What the next header must say of the world, and the latest edit of each cell.
        self._unwritten_world: dict[str, object] = {}
        self._unwritten_edits: dict[Cell, float] = {}
        self._edited_costs: dict[Cell, float] = {}
        # The world as it was set, and a number that rises with every change of it.
        self._world: dict[str, object] = {}
        self._world_version = 0
        self._running: set[Search] = set()
        self._free_ids: list[int] = []
        self._last_id = self._ended = 0
        self._last_sweep = 0.0

    @property
    def agent(self) -> Agent | None:
        """Who asks for this thread's next search. That search clears it."""
        return getattr(self._thread, "agent", None)

    @agent.setter
    def agent(self, agent: Agent | None) -> None:
        self._thread.agent = agent

    def set_map(self, rows: Iterable[str | Iterable[float]], **rules: object) -> None:
        """Rows are text, or numbers with 0 for a wall, and the top one comes first.

        The rules are the keys of a trace's header. The audit works out those left out. Without a
        map or a graph, the events are the world.
        """
        kept = [row if isinstance(row, str) else [float(cost) for cost in row] for row in rows]
        self._set_world({"map": kept}, rules)

    def set_graph(self, nodes: Iterable[Mapping[str, object]], edges: Iterable[Sequence[object]],
                  **rules: object) -> None:
        """A node is {"id": 7, "at": [3, 4]}. An edge is (from, to) or (from, to, cost)."""
        graph = json.loads(_encode({"nodes": list(nodes), "edges": list(edges)}))
        self._set_world({"graph": graph}, rules)

    def set_edges(self, edges: Iterable[Sequence[object]]) -> None:
        """Replaces the links and changed steps. Each is (from, to, cost), and None blocks it."""
        with self._lock:
            self._has_edges = True
            self._unwritten_world["edges"] = kept = json.loads(_encode(list(edges)))
            self._world_version += kept != self._world.get("edges")
            self._world["edges"] = kept

    def edit(self, cell: object, cost: float) -> None:
        """Changes one cell from now on. It is a column and a row, even with a cell_size.

        A cost of 0 is a wall.
        """
        if not self._has_map:
            raise RuntimeError("Call set_map before edit.")
        point = _point(cell)
        if point is None:
            raise TypeError("A cell is (x, y), or anything with x and y.")
        key = (math.floor(point[0]), math.floor(point[1]))
        with self._lock:
            if self._edited_costs.get(key) != cost:
                self._unwritten_edits[key] = self._edited_costs[key] = float(cost)
                self._world_version += 1
                if self._counted_frame is not None:
                    self._write_world()

    def wrap(self, find: Find, *, query: Callable[..., Sequence[object]] | None = None,
             agent: Callable[..., Agent | None] | None = None,
             path: Callable[..., object] | None = None, callback: bool = False,
             name: str | None = None) -> Find:
        """Returns a function that does just what yours does, and records its query, path and time.

        The start and the goal are the two points among the arguments, or the four numbers, or on a
        graph the two ids. The result is a sequence of places, or None. Otherwise, `query` gives
        (start, goal) from the arguments, and `path` the places from the result. `agent` gives who
        asks from the arguments. With `callback`, the last function among the arguments is called
        with the result. Time spent waiting for that, or in an await, is not counted.
        """
        thread = threading.local()
        is_async = inspect.iscoroutinefunction(find)
        has_given_path = False

        def read_path(*results: object, **keywords: object) -> object:
            nonlocal has_given_path
            if path:
                return self._path_of(path(*results, **keywords))
            result = results[0] if results else None
            if result is None and not has_given_path:
                raise TypeError("None is not judged until the wrapped function has given a path. "
                                "If it stores its path, wrap one that returns it.")
            places = self._path_of(result)
            has_given_path = has_given_path or bool(places)
            return places

        def begin(asker: Agent | None, args: tuple[Any, ...],
                  keywords: dict[str, Any]) -> _Call | None:
            # The calls that a recursive search makes of itself are a part of the outer one.
            if getattr(thread, "is_inside", False):
                return None
            try:
                start, goal = map(self._place, query(*args, **keywords) if query else
                                  self._query_among(_in_order(find, args, keywords)))
                if start is None or goal is None:
                    raise TypeError("A start or a goal is a point, or the id of a node.")
                asker = agent(*args, **keywords) if agent else asker
                asked = {"name": name, "start": start, "goal": goal,
                         "agent": None if asker is None else _checked_agent(asker)}
                return _Call(self, asked, read_path, thread, may_wait=callback or is_async)
            except Exception as error:
                self._complain(error)
                return None

        def wrapped(*args: Any, **keywords: Any) -> Any:
            call = begin(self._take_agent(), args, keywords)
            if call is None:
                return find(*args, **keywords)
            with call:
                if callback:
                    args, keywords = call.with_observed_callback(args, keywords)
                result = call.run(find, *args, **keywords)
            if not callback:
                call.finish(result)
            return result

        async def wrapped_async(asker: Agent | None, /, *args: Any, **keywords: Any) -> Any:
            call = begin(asker, args, keywords)
            if call is None:
                return await find(*args, **keywords)
            with call:
                result = await call.drive(find(*args, **keywords))
            call.finish(result)
            return result

        if is_async:
            return cast(Find, functools.wraps(find)(_AsyncWrapper(wrapped_async, self._take_agent)))
        return cast(Find, functools.wraps(find)(wrapped))

    def position(self, agent: Agent, point: object, y: float | None = None,
                 z: float | None = None) -> None:
        """Says where an agent is, as a point or as x and y. Call it for each in each frame."""
        try:
            at = _point(point if y is None else (point, y, z))
            if at is None:
                raise TypeError("A position is a point, or two finite numbers.")
            at = self._on_plane(at)
            if self.tile_size is not None:
                at = self._in_cells(at, self.tile_size)
            with self._lock:
                self._move(agent, at)
        except Exception as error:
            self._complain(error)

    def idle(self, agent: Agent) -> None:
        """Says that an agent has stopped following its path on purpose, until its next search."""
        try:
            with self._lock:
                frame = self._current_frame() or 0
                track = self._track(agent, frame)
                if self._has_header and not track.is_idle:
                    self._write_line({"frame": frame, "agent": agent, "idle": True})
                    track.is_idle = True
        except Exception as error:
            self._complain(error)

    def begin(self, start: Place, goal: Place | None = None, name: str | None = None,
              agent: Agent | None = None, *, goals: Iterable[Place] | None = None,
              goal_radius: float | None = None) -> Search:
        """Records a search of your own with its events, from which the audit can name a bug.

        Any thread may begin one. It may end at any of the goals, or within the radius of one.
        """
        with self._lock:
            return self._begin(self._ask(self._take_agent() if agent is None else agent, name=name,
                                         start=start, goal=goal, goals=goals,
                                         goal_radius=goal_radius))

    def flush_running_searches(self) -> None:
        """Writes the events of searches that have not ended. The program's exit calls it."""
        with self._lock:
            text = "".join(search._take_lines(_MOST_EVENTS_AT_EXIT) for search in self._running)
            if not getattr(self._file, "closed", False):
                self._write(text)
            elif text and self._path and os.path.isfile(self._path):
                with open(self._path, "a", encoding=self._file.encoding) as file:
                    file.write(text)

    def _take_agent(self) -> Agent | None:
        agent, self.agent = self.agent, None
        return agent

    def _ask(self, agent: Agent | None, **query: object) -> dict[str, Any]:
        """Takes note of a query, and returns it with its frame."""
        self._sweep()
        # While no agent is reported, a pause between searches is the only sign of a new frame.
        if self._counted_frame is not None and time.perf_counter() - self._quiet_since > 0.005:
            self._counted_frame += 1
        self._quiet_since = math.inf
        if agent in self._tracks:
            self._tracks[agent].is_idle = False
        if len(self._waiting_since) >= _MOST_WAITING_AGENTS:
            self._waiting_since.clear()
        if agent is not None:
            self._waiting_since.setdefault(agent, self._current_frame() or 0)
        return {"frame": self._current_frame(), "agent": agent, **query}

    def _begin(self, query: dict[str, Any]) -> Search:
        number = self._free_ids.pop() if self._free_ids else self._last_id + 1
        search = Search(self, number, query["agent"])
        self._write(search._line(self._take_header(**query)))
        self._last_id = max(self._last_id, number)
        self._running.add(search)
        _busy_recorders.add(self)
        search._began = time.perf_counter()
        return search

    def _query_among(self, args: Sequence[Any]) -> Sequence[object]:
        points = [index for index, item in enumerate(args) if _point(item)]
        parts = [index for index, item in enumerate(args) if _is_number(item)]
        ids = [item for item in args if _is_id(item)]
        if len(points) == 2:
            return [args[index] for index in points]
        if 2 * len(points) + len(parts) == 4:
            ends = {index: args[index] for index in points}
            ends.update({x: (args[x], args[y]) for x, y in zip(parts[::2], parts[1::2])})
            return [ends[index] for index in sorted(ends)]
        if not points and len(ids) == 2 and self._has_graph:
            return ids
        raise TypeError("It cannot tell which arguments are the start and the goal. "
                        "Give wrap query=lambda *args: (start, goal).")

    def _place(self, value: Any) -> Place | None:
        if not self._has_map and _is_id(value):
            return cast(Place, value)
        if self._has_graph and _is_id(getattr(value, "id", None)):
            return cast(Place, value.id)
        point = _point(value)
        return point and self._on_plane(point)

    def _path_of(self, result: Any) -> object:
        if result is None or result is False:
            return None
        if isinstance(result, _LIST_ITERATORS):
            result = list(copy.copy(result))
        if hasattr(result, "__len__") and not isinstance(result, (str, Mapping, set)):
            places = [self._place(place) for place in result]
            if None not in places:
                return places
        raise TypeError("A path is a sequence of points or ids, or None. "
                        "Give wrap path=lambda result: places.")

    def _on_plane(self, point: Point) -> Point:
        if len(point) == 2 or not (self.plane or self._has_map):
            return point
        if not self.plane and point[2] != 0:
            raise TypeError('A point has three numbers, and the map two. Set plane="xz" or "xy".')
        return point[0], point[2 if self.plane == "xz" else 1]

    def _in_cells(self, point: Point, size: float | Sequence[float]) -> Point:
        width, height = size if isinstance(size, Sequence) else (size, size)
        left, top = self._rules.get("offset", (0, 0))
        return point[0] / width + left, point[1] / height + top

    def _current_frame(self) -> int | None:
        return self._counted_frame if self.frame is None else self.frame

    def _track(self, agent: Agent, frame: int) -> _Track:
        if _checked_agent(agent) not in self._tracks:
            if len(self._tracks) >= self._most_tracks:
                self._tracks = {old: track for old, track in self._tracks.items()
                                if abs(frame - track.frame) <= _STANDING_FRAMES}
                self._most_tracks = max(1024, 2 * len(self._tracks))
            self._tracks[agent] = _Track(frame)
        return self._tracks[agent]

    def _move(self, agent: Agent, point: Point) -> None:
        self._counted_frame = self._counted_frame or 0
        self._quiet_since = math.inf
        frame = self._current_frame() or 0
        track = self._track(agent, frame)
        if self.frame is None and track.point and track.frame == frame:
            self._counted_frame = frame = frame + 1
        self._write_world()
        # An adapter may learn of the world only from the first search.
        if self._has_header:
            for when, at in track.due(frame, point, self._step):
                self._write_line({"frame": when, "agent": agent, "at": at})
        track.frame, track.point = frame, point
        if frame - self._waiting_since.get(agent, frame) >= _WAITING_FRAMES:
            del self._waiting_since[agent]
            self.idle(agent)

    def _write_world(self) -> None:
        """Writes a new map and the edits at once, for the positions that follow."""
        if "map" in self._unwritten_world or "graph" in self._unwritten_world:
            self._write_line(self._take_header(frame=self._current_frame()))
        elif self._unwritten_edits:
            self._write_line(_given(frame=self._current_frame(), edits=self._take_edits()))

    def _take_header(self, **query: object) -> dict[str, object]:
        header = _given(pathscope_trace=3, new_run=not self._has_header or None, **query,
                        **self._rules, **self._unwritten_world, edits=self._take_edits() or None)
        self._has_header, self._unwritten_world = True, {}
        return header

    def _take_edits(self) -> list[list[float]]:
        edits, self._unwritten_edits = self._unwritten_edits, {}
        return [[*cell, cost] for cell, cost in edits.items()]

    def _set_world(self, world: dict[str, object], rules: dict[str, Any]) -> None:
        edges = json.loads(_encode(rules.pop("edges", None)))
        with self._lock:
            # Edges and units hold in the file until they are replaced.
            self._has_edges = self._has_edges or bool(edges)
            units = {"cell_size": 1, "world_origin": [0, 0]} if self._has_units else {}
            self._has_units = self._has_units or "cell_size" in rules or "world_origin" in rules
            self._rules = {**units, **rules}
            self._unwritten_world = {**world, "edges": edges or []} if self._has_edges else world
            whole = {**world, "rules": _encode(rules), "edges": edges or []}
            self._world_version += whole != self._world or bool(self._edited_costs)
            self._world = whole
            self._unwritten_edits, self._edited_costs = {}, {}
            self._has_map, self._has_graph = "map" in world, "graph" in world
            size = rules.get("cell_size", 1)
            smallest = size if _is_number(size) else min(size)
            self._step = self.graph_step if self._has_graph else 0.2 * smallest

    def _end(self, search: Search, result: dict[str, Any] | None, has_events: bool = True) -> None:
        with self._lock:
            if search._has_ended:
                return
            search._has_ended = True
            self._running.discard(search)
            if search._agent is not None:
                self._waiting_since.pop(search._agent, None)
            if not self._running:
                _busy_recorders.discard(self)
            is_sampled = self.sample_every > 0 and self._ended % self.sample_every == 0
            self._ended += 1
        if result is None:
            text = search._take_lines()
        # Once some events are in the file, the rest must follow.
        elif (not self.summary or is_sampled or not result["path"] or search._written > 0
              or result["seconds"] > self.slow_seconds or not has_events):
            text = search._take_lines() + search._line(result)
        else:
            text = search._line({**result, "expanded": search._expanded})
        with self._lock:
            self._write(text)
            self._free_ids.append(search._id)
            self._quiet_since = time.perf_counter()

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

    def _write_line(self, keys: dict[str, object]) -> None:
        self._write(_encode(keys) + "\n")

    def _write(self, text: str) -> None:
        try:
            if text and not self._has_write_failed:
                self._file.write(text)
                self._file.flush()
        except (OSError, ValueError, TypeError) as error:
            self._has_write_failed = True
            self._complain(f"Writing failed, so the recording has ended: {error}")

    def _complain(self, error: object) -> None:
        """Tells the user of an error in recording, once, in place of raising it in the game."""
        message = f"pathscope left something out of the trace. {error}"
        if message not in self._warnings and len(self._warnings) < 20:
            self._warnings.add(message)
            print(message, file=sys.stderr)


def _in_order(function: Callable[..., Any], args: Sequence[Any],
              keywords: Mapping[str, Any]) -> Sequence[Any]:
    """A call's arguments, in the order of the function's parameters."""
    if not keywords:
        return args
    bound = inspect.signature(function).bind(*args, **keywords)
    return [*bound.args, *bound.kwargs.values()]


class _NetworkxMirror:
    """Keeps the recorder's graph the same as the one that NetworkX is about to search."""

    def __init__(self, recorder: Recorder) -> None:
        self._recorder = recorder
        self._ids: dict[object, Agent] = {}
        self._first_costs: dict[tuple[object, object], float] = {}
        self._costs: dict[tuple[object, object], float] = {}

    def id_of(self, node: object) -> Agent:
        if node not in self._ids:
            raise ValueError("A search names a node that is not in its graph.")
        return self._ids[node]

    def update(self, graph: Any, weight: Any) -> None:
        costs = {(node, other): cost for node, others in graph.adjacency()
                 for other, data in others.items()
                 if (cost := self._cost(graph, weight, node, other, data)) is not None}
        if not all(node in self._ids for node in graph):
            self._write_whole(graph, costs)
        elif costs != self._costs:
            first = self._first_costs
            self._recorder.set_edges((self._ids[edge[0]], self._ids[edge[1]], costs.get(edge))
                                     for edge in {**first, **costs}
                                     if costs.get(edge) != first.get(edge))
        self._costs = costs

    def _write_whole(self, graph: Any, costs: dict[tuple[object, object], float]) -> None:
        ids = {node: self._name(node) for node in graph}
        if len({str(name) for name in ids.values()}) < len(ids):
            raise ValueError("Two nodes of the graph print alike, so they cannot be told apart.")
        # Nodes that have no position stand in rows.
        side = math.isqrt(len(ids)) + 1
        nodes = [{"id": ids[node], "at": _point(data.get("pos")) or _point(data) or _point(node)
                  or (index % side, index // side)}
                 for index, (node, data) in enumerate(graph.nodes(data=True))]
        self._recorder.set_graph(nodes, [(ids[a], ids[b], cost) for (a, b), cost in costs.items()])
        self._ids, self._first_costs = ids, costs

    @staticmethod
    def _name(node: Any) -> Agent:
        if _is_id(node):
            return cast(Agent, node)
        return ",".join(map(str, node)) if isinstance(node, tuple) else str(node)

    @staticmethod
    def _cost(graph: Any, weight: Any, node: object, other: object, data: Any) -> float | None:
        if node == other:
            return None
        if callable(weight):
            cost = weight(node, other, data)
        elif graph.is_multigraph():
            cost = min(edge.get(weight, 1) for edge in data.values())
        else:
            cost = data.get(weight, 1)
        return None if cost is None else float(cost)


def record_networkx(recorder: Recorder, find: Find) -> Find:
    """Wraps a NetworkX function of (G, source, target, weight) that returns a path.

    astar_path, dijkstra_path, shortest_path and bidirectional_dijkstra are such. The graph, its
    weights and what has changed in them are read before each search.
    """
    mirror, signature = recorder._networkx, inspect.signature(find)

    def query(*args: Any, **keywords: Any) -> Sequence[object]:
        bound = signature.bind(*args, **keywords)
        bound.apply_defaults()
        given = bound.arguments
        if given["source"] is None or given["target"] is None or given.get("cutoff") is not None:
            raise ValueError("A search needs a source, a target and no cutoff.")
        mirror.update(given["G"], given.get("weight"))
        return mirror.id_of(given["source"]), mirror.id_of(given["target"])

    def path(result: Any) -> object:
        nodes = result[1] if isinstance(result, tuple) else result
        return [mirror.id_of(node) for node in nodes]

    return recorder.wrap(find, query=query, path=path)


class CheckEvents:
    """Takes the events of a search under answer_check, as Search does."""

    def open(self, place: object, parent: object, g: float, h: float = 0) -> None:
        print(_encode({"open": _point(place), "parent": _point(parent), "g": g, "h": h}))

    def expand(self, place: object) -> None:
        print(_encode({"expand": _point(place)}))


def answer_check(find: Callable[..., Any]) -> None:
    """Answers the queries of `pathscope check`.

    find(rows, start, goal) returns the cells from the start to the goal, or None. If it has a
    parameter named `search`, that gets a CheckEvents, from which more bugs can be named.
    """
    events = {"search": CheckEvents()} if "search" in inspect.signature(find).parameters else {}
    for line in sys.stdin:
        if not line.strip():
            continue
        header = json.loads(line)
        cells = find(header["map"], tuple(header["start"]), tuple(header["goal"]), **events)
        path = None if cells is None or cells is False else [_point(cell) for cell in cells]
        if path and None in path:
            raise TypeError("answer_check needs a sequence of (x, y), or None.")
        # The function's own output may have left a line open.
        print("\n" + _encode({"path": path}), flush=True)


_busy_recorders: set[Recorder] = set()


@atexit.register
def _flush_at_exit() -> None:
    for recorder in list(_busy_recorders):
        recorder.flush_running_searches()
