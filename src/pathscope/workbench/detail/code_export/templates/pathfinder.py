# From pathscope: @FLAGS@
"""A pathfinder for one map, for Python 3.9 and later.

    pathfinder = TunedPathfinder(width, height, costs)
    path = pathfinder.find_path((0, 0), (9, 4))
    pathfinder.set_cost((3, 4), 0)  # a door shuts

Make one for each thread.
"""

import math
# #if LANDMARKS
from array import array
# #endif
from collections.abc import Callable, Iterable
from functools import lru_cache
from heapq import heappop, heappush
# #if LANDMARKS
from operator import sub
# #endif

Point = tuple[int, int]
# The offset to a neighbor, and the cost of going there.
Step = tuple[int, float]
# #if JUMPS
# A cell's legal directions, the arrivals that make it a jump point, and where each may go on.
Turns = tuple[tuple[int, ...], frozenset[int], tuple[tuple[int, ...], ...]]
# #endif

# Costs are whole numbers of a small unit, so that equal paths tie exactly on every machine.
STRAIGHT = 10.0  # => @STRAIGHT@.0
DIAGONAL = 14.0  # => @DIAGONAL@.0
UNITS_PER_COST = 1.0  # => STRAIGHT / @STRAIGHT_COST@
# The coordinates of the first cell.
FIRST_X = 0  # => @FIRST_X@
FIRST_Y = 0  # => @FIRST_Y@
# #if AGENT
AGENT_SIZE = 2  # => @AGENT_SIZE@
# #endif
MOST_WALLS_BESIDE_A_DIAGONAL = 0  # => @WALLS_BESIDE@

# The directions are N, E, S, W, NE, SE, SW and NW. ORDER says which are tried, and when.
DX = (0, 1, 0, -1, 1, 1, -1, -1)
DY = (-1, 0, 1, 0, -1, 1, 1, -1)
BY_SIGNS = (7, 0, 4, 3, 0, 1, 6, 2, 5)
ORDER = (0, 1, 2, 3)  # => (@ORDER@)
# #if HEXES
ODD_ORDER = ORDER  # => (@ODD_ORDER@)
# #endif
# #if FITS_GROUND
# The formula holds on ground that costs at least this. On a map with cheaper ground, H is scaled
# down, so that it never overestimates.
CHEAPEST = 1.0  # => @CHEAPEST@
# #endif
# #if JUMPS
# The directions that a jump looks in after each step, as bits.
SIDE_BITS = (10, 0, 10, 0, 0, 0, 0, 0)  # => (@SIDES@)
SIDES = [[side for side in range(4) if bits >> side & 1] for bits in SIDE_BITS]
# #endif
# #if LANDMARKS
LANDMARKS = 8  # => @LANDMARKS@
INT_MAX = 2**31 - 1
# #endif


class TunedPathfinder:
    def __init__(self, width: int, height: int, costs: Iterable[float]) -> None:
        """`costs` go by rising y, and then rising x. 0 is a wall, and 1 is plain ground."""
        given = list(map(_checked, costs))
        if width < 1 or height < 1 or len(given) != width * height:
            raise ValueError("There must be width * height costs.")
        # Of the last query.
        self.cost = 0.0
        self.expanded = 0

        # A cell is an index into these lists, which have a border of walls around the map.
        self._width, self._height = width, height
        self._stride = stride = width + 2
        size = stride * (height + 2)
        self._offsets = [dy * stride + dx for dx, dy in zip(DX, DY)]
        self._xs = list(range(FIRST_X - 1, FIRST_X + width + 1)) * (height + 2)
        self._ys = [
            y for row in range(-1, height + 1) for y in [FIRST_Y + self._row(row)] * stride
        ]
        self._terrain = [0.0] * size
        for y in range(height):
            first = self._cell_at((FIRST_X, FIRST_Y + y))
            self._terrain[first:first + width] = given[y * width:(y + 1) * width]
        # #if AGENT
        self._given = self._terrain
        self._terrain = list(map(self._ground_under, range(size)))
        # #endif
        # #if JUMPS
        # #else
        self._steps = self._list_steps(self._terrain)
        # #endif
        # G is infinite between queries.
        self._g = [math.inf] * size
        self._parent = [0] * size
        # #if FITS_GROUND
        self._cheapest = min(filter(None, self._terrain), default=CHEAPEST)
        # #endif
        # #if JUMPS
        # For each direction and cell: twice the steps to the next jump point plus 1, or twice the
        # steps to a dead end.
        self._jumps = [[0] * size for _ in DX]
        self._turns = list(map(self._turns_at, range(size)))
        self._build_jumps()
        # #endif
        # #if LANDMARKS
        # The least that each cell has ever cost. The landmarks are for that map, so they hold on
        # this one.
        self._least = self._terrain.copy()
        self._build_landmarks()
        # #endif

    def find_path(self, start: Point, goal: Point) -> list[Point]:
        """Returns every cell from the start to the goal, or none if there is no way."""
        self.cost, self.expanded = 0.0, 0
        first, last = self._cell_at(start), self._cell_at(goal)
        if not self._terrain[first] or not self._terrain[last]:
            return []
        # #if LANDMARKS
        if self._landmarks_are_stale:
            self._build_landmarks()
        # #endif
        g, seen = self._g, [first]
        try:
            return self._list_path(first, last) if self._search(first, last, seen) else []
        finally:
            for cell in seen:
                g[cell] = math.inf

    def set_cost(self, point: Point, cost: float) -> None:
        """Changes one cell. Later paths honor the change.
        # #if LANDMARKS

        The landmarks hold through any wall or higher cost, and when that is undone. If a cell opens
        for the first time, or is cheaper than ever, the next query builds them again. So begin with
        every door open.
        # #endif
        """
        cell = self._cell_at(point)
        if not cell:
            raise ValueError("The cell is outside the map.")
        # #if AGENT
        self._given[cell] = _checked(cost)
        for row in range(AGENT_SIZE):
            for column in range(AGENT_SIZE):
                place = max(0, cell - row * self._stride - column)
                self._set_ground(place, self._ground_under(place))
        # #else
        self._set_ground(cell, _checked(cost))
        # #endif

    def _search(self, start: int, goal: int, seen: list[int]) -> bool:
        """A cell that is improved gets a new entry in the heap, and its old one is skipped."""
        g, parent, xs, ys = self._g, self._parent, self._xs, self._ys
        start_x, start_y, goal_x, goal_y = xs[start], ys[start], xs[goal], ys[goal]
        estimate = self._estimator(start_x, start_y, goal_x, goal_y)
        g[start], parent[start] = 0.0, start
        heap = [(0.0, 0, start, 0.0)]
        age = expanded = 0
        while heap:
            f, _, cell, cost = heappop(heap)
            if cost != g[cell]:
                continue
            # #if STOPS_EARLY
            if g[goal] < math.inf:
                cell = goal
            # #endif
            if cell == goal:
                self.expanded = expanded
                return True
            # #if BUDGET
            budget = 1000  # => @MAX_EXPANSIONS@
            if expanded == budget:
                break
            # #endif
            expanded += 1
            # #if REOPEN
            # #else
            g[cell] = -1.0  # No way improves on this, so the cell stays closed.
            # #endif
            # #if JUMPS
            steps = self._jumps_from(cell, goal)
            # #else
            steps = self._steps[cell]
            # #endif
            for offset, step in steps:
                other = cell + offset
                total = cost + step
                if total < g[other]:
                    # #if BREADTH_FIRST
                    if g[other] < math.inf:
                        continue
                    # #endif
                    seen.append(other)
                    g[other] = total
                    parent[other] = cell
                    # #if OLDEST
                    tie = age = age + 1
                    # #else
                    tie = age = age - 1
                    # #endif
                    # #if HIGH_G
                    tie -= int(total) << 32
                    # #endif
                    # #if LOW_G
                    tie += int(total) << 32
                    # #endif
                    # #if STRAIGHT_TIES
                    tie += abs((xs[other] - goal_x) * (start_y - goal_y)
                               - (start_x - goal_x) * (ys[other] - goal_y)) << 32
                    # #endif
                    # #if BREADTH_FIRST
                    heappush(heap, (f + 1, tie, other, total))
                    # #else
                    # #if GREEDY
                    heappush(heap, (estimate(other), tie, other, total))
                    # #else
                    heappush(heap, (total + estimate(other), tie, other, total))
                    # #endif
                    # #endif
        self.expanded = expanded
        return False

    def _estimator(
        self, start_x: int, start_y: int, goal_x: int, goal_y: int
    ) -> Callable[[int], float]:
        """Returns H for one query, with its weight."""
        xs, ys = self._xs, self._ys
        # #if LINEAR
        per_long, per_short = 10.0, 4.0  # => @PER_LONG@.0, @PER_SHORT@.0
        # #else
        weight = 1.0  # => @WEIGHT@
        # #endif
        # #if LANDMARKS
        table, row_of, columns, unit = self._table, self._row_of, self._columns, self._unit
        there = row_of[self._cell_at((goal_x, goal_y))]
        goal_row = list(table[there:there + columns])
        ground_units = self._ground_share * UNITS_PER_COST
        # #endif

        def formula(cell: int) -> float:
            x, y = xs[cell], ys[cell]
            # #if LINEAR
            across, down = abs(x - goal_x), abs(y - goal_y)
            if across > down:
                return per_long * across + per_short * down
            return per_long * down + per_short * across
            # #else
            # => @VARIABLES@
            distance = 0.0  # => @ESTIMATE@
            # #if LANDMARKS
            here = row_of[cell]
            gaps = map(sub, table[here:here + columns], goal_row)
            bound = unit * max(map(abs, gaps) if columns == LANDMARKS else gaps)
            ground = (distance * ground_units + 0.5) // 1
            return (weight * (bound if bound > ground else ground) + 0.5) // 1
            # #else
            return (weight * distance * UNITS_PER_COST + 0.5) // 1
            # #endif
            # #endif

        # #if FITS_GROUND
        if self._cheapest < CHEAPEST:
            share = _share_of(self._cheapest) / max(_share_of(CHEAPEST), 1e-9)
            return lambda cell: share * formula(cell) // 1
        # #endif
        return formula

    def _list_path(self, start: int, goal: int) -> list[Point]:
        xs, ys, terrain = self._xs, self._ys, self._terrain
        cells, total = [goal], 0.0
        while cells[-1] != start:
            cell, before = cells[-1], self._parent[cells[-1]]
            d = self._direction(before, cell)
            offset = self._offsets[d]
            cells += range(cell - offset, before - offset, -offset)
            total += (cell - before) // offset * _step_cost(terrain[before], terrain[cell], d)
        self.cost = total / UNITS_PER_COST
        return [(xs[cell], ys[cell]) for cell in reversed(cells)]

    # The map.

    def _row(self, y: int) -> int:
        # #if RISING_Y
        return self._height - 1 - y
        # #else
        return y
        # #endif

    def _cell_at(self, point: Point) -> int:
        """Cell 0 is a wall, and stands for everything outside."""
        x, y = point[0] - FIRST_X, point[1] - FIRST_Y
        if 0 <= x < self._width and 0 <= y < self._height:
            return (self._row(y) + 1) * self._stride + x + 1
        return 0

    def _direction(self, first: int, second: int) -> int:
        stride = self._stride
        return _toward(second % stride - first % stride, second // stride - first // stride)

    def _steps_at(
        self, terrain: list[float], cell: int, is_inward: bool = False, grain: int = 1
    ) -> tuple[Step, ...]:
        """Inward costs are those of coming from the neighbor. All are rounded down to `grain`."""
        if not terrain[cell]:
            return ()
        order: tuple[int, ...] = ORDER
        # #if HEXES
        line = self._ys[cell]  # => self._@SHIFTED_AXIS@s[cell]
        if line & 1:
            order = ODD_ORDER
        # #endif
        square = _square(terrain, cell, self._stride)
        return _steps_among(square, order, self._stride, is_inward, grain)

    def _list_steps(
        self, terrain: list[float], is_inward: bool = False, grain: int = 1
    ) -> list[tuple[Step, ...]]:
        return [self._steps_at(terrain, cell, is_inward, grain) for cell in range(len(terrain))]

    def _set_ground(self, cell: int, cost: float) -> None:
        if self._terrain[cell] == cost:
            return
        self._terrain[cell] = cost
        neighborhood = [cell + offset for offset in [0] + self._offsets]
        # #if FITS_GROUND
        if 0 < cost < self._cheapest:
            self._cheapest = cost
        # #endif
        # #if JUMPS
        for near in neighborhood:
            self._turns[near] = self._turns_at(near)
        for near in neighborhood:
            for d in ORDER:
                self._repair_jumps(near, d)
                if self._terrain[near]:
                    self._repair_jumps(near - self._offsets[d], d)
        # #else
        for near in neighborhood:
            self._steps[near] = self._steps_at(self._terrain, near)
        # #endif
        # #if LANDMARKS
        if 0 < cost < (self._least[cell] or math.inf):
            self._least[cell] = cost
            self._landmarks_are_stale = True
        # #endif
    # #if AGENT

    def _ground_under(self, cell: int) -> float:
        """A large agent stands only where its whole square is free."""
        firsts = range(cell, cell + AGENT_SIZE * self._stride, self._stride)
        is_free = all(all(self._given[first:first + AGENT_SIZE]) for first in firsts)
        return self._given[cell] if is_free else 0.0
    # #endif
    # #if JUMPS

    # Jump point search. Of the many equal paths across open ground it follows only one, and opens
    # only the cells where that one may have to turn.

    def _turns_at(self, cell: int) -> Turns:
        if not self._terrain[cell]:
            return (), frozenset(), ()
        return _turns_among(_square(self._terrain, cell, self._stride))

    def _jumps_from(self, cell: int, goal: int) -> tuple[Step, ...]:
        jumps, offsets, stride = self._jumps, self._offsets, self._stride
        parent = self._parent[cell]
        dx, dy = goal % stride - cell % stride, goal // stride - cell // stride
        # #if FOUR
        to_goal, reach = _toward(0 if dy else dx, dy), abs(dy or dx)
        # #else
        to_goal, reach = _toward(dx, dy), min(abs(dx), abs(dy)) or abs(dx + dy)
        # #endif
        moves, _, onward = self._turns[cell]
        steps = []
        for d in moves if parent == cell else onward[self._direction(parent, cell)]:
            jump = jumps[d][cell]
            length = jump >> 1 if jump & 1 else 0
            # A jump also stops at the goal, or at a cell that sees it from the side.
            if d == to_goal and reach <= jump >> 1:
                corner = cell + reach * offsets[d]
                rest = abs(dx + dy - reach * (DX[d] + DY[d]))
                if rest <= jumps[self._direction(corner, goal)][corner] >> 1:
                    length = reach
            if length:
                steps.append((length * offsets[d], length * (STRAIGHT if d < 4 else DIAGONAL)))
        return tuple(steps)

    def _jump_at(self, cell: int, d: int) -> int:
        """An entry follows from the next cell's, and from those of the directions at its sides."""
        if d not in self._turns[cell][0]:
            return 0
        after = cell + self._offsets[d]
        for side in SIDES[d]:
            if self._jumps[side][after] & 1:
                return 3
        return 3 if d in self._turns[after][1] else self._jumps[d][after] + 2

    def _build_jumps(self) -> None:
        cells = [cell for cell, ground in enumerate(self._terrain) if ground]
        for d in sorted(ORDER, key=lambda d: bool(SIDES[d])):
            entries = self._jumps[d]
            for cell in reversed(cells) if self._offsets[d] > 0 else cells:
                entries[cell] = self._jump_at(cell, d)

    def _repair_jumps(self, cell: int, d: int) -> None:
        """Works an entry out again, and then those that follow from it, as far as they change."""
        while self._jumps[d][cell] != (jump := self._jump_at(cell, d)):
            self._jumps[d][cell] = jump
            for other in ORDER:
                if d in SIDES[other]:
                    self._repair_jumps(cell - self._offsets[other], other)
            cell -= self._offsets[d]
    # #endif
    # #if LANDMARKS

    # Landmarks. A way from a to b costs at least the difference of their costs to a landmark.

    def _build_landmarks(self) -> None:
        """Each landmark is the cell that is farthest from the earlier ones.

        Each free cell gets a row: its costs to each landmark of its region and then, with terrain,
        the costs from them, negated. They are counted in a unit that makes them fit 32 bits.
        """
        terrain = self._least
        grounds = set(filter(None, terrain))
        self._ground_share = _share_of(min(grounds, default=1.0))
        self._columns = columns = LANDMARKS if grounds == {1.0} else 2 * LANDMARKS
        steps = self._list_steps(terrain, is_inward=True)
        regions = _regions(terrain, steps)
        cells = [cell for region in regions for cell in region]
        self._row_of = array("q", [0]) * len(terrain)
        for row, cell in enumerate(cells):
            self._row_of[cell] = row * columns

        # A region's first cell is only the way to find a far end.
        costs = _flood(steps, [region[0] for region in regions])
        reach = max(map(costs.__getitem__, cells), default=0.0)
        unit = math.gcd(*{int(cost) for kind in set(steps) for _, cost in kind}) or 1
        if reach / unit > 0.75 * INT_MAX:
            unit = 1 << int(2 * reach / INT_MAX).bit_length()
            steps = self._list_steps(terrain, is_inward=True, grain=unit)
        self._unit = float(unit)
        outward = self._list_steps(terrain, grain=unit) if columns > LANDMARKS else []

        def column_of(costs: list[float], sign: int) -> "array[int]":
            return array("i", [sign * min(int(costs[cell] / unit), INT_MAX) for cell in cells])

        self._table = array("i", [0]) * (len(cells) * columns)
        nearest = costs
        for landmark in range(LANDMARKS):
            sources = [max(region, key=nearest.__getitem__) for region in regions]
            # #if PINNED
            pinned = [0, 0]  # => [@PINNED@]
            if 2 * landmark < len(pinned):
                pin = self._cell_at((pinned[2 * landmark], pinned[2 * landmark + 1]))
                sources = [pin if pin in region else far for far, region in zip(sources, regions)]
            # #endif
            costs = _flood(steps, sources)
            self._table[landmark::columns] = column_of(costs, 1)
            if outward:
                self._table[LANDMARKS + landmark::columns] = column_of(_flood(outward, sources), -1)
            nearest = [a if a < b else b for a, b in zip(nearest, costs)] if landmark else costs
        self._landmarks_are_stale = False
    # #endif


def _checked(cost: float) -> float:
    if not 0 <= cost < math.inf:
        raise ValueError("A cost must be finite, and not negative.")
    # #if JUMPS
    if cost not in (0, 1):
        raise ValueError("Jump point search cannot honor terrain costs.")
    # #endif
    return float(cost)


def _toward(dx: int, dy: int) -> int:
    return BY_SIGNS[(7 if dy > 0 else 4 if dy == 0 else 1) + (dx > 0) - (dx < 0)]


def _step_cost(left: float, entered: float, d: int) -> float:
    """The cost of a step in direction d, between ground of these two costs."""
    step = STRAIGHT if d < 4 else DIAGONAL
    # #if ENTERED
    return (step * entered + 0.5) // 1
    # #endif
    # #if LEFT
    return (step * left + 0.5) // 1
    # #endif
    # #if MEAN
    return ((step * left + 0.5) // 1 + (step * entered + 0.5) // 1 + 1) // 2
    # #endif
    # #if ADDED
    return max(0.0, step + (entered * UNITS_PER_COST + 0.5) // 1 - (UNITS_PER_COST + 0.5) // 1)
    # #endif
# #if FITS_GROUND LANDMARKS


def _share_of(cost: float) -> float:
    """What a step on this ground costs at least, as a share of one on plain ground."""
    return min(_step_cost(cost, cost, 0) / STRAIGHT, _step_cost(cost, cost, 4) / DIAGONAL)
# #endif


# What a cell allows depends only on the 3 x 3 square around it. Few squares differ, so each
# answer is worked out once and shared.

def _square(terrain: list[float], cell: int, stride: int) -> tuple[float, ...]:
    above, below = cell - stride, cell + stride
    return (*terrain[above - 1:above + 2], *terrain[cell - 1:cell + 2],
            *terrain[below - 1:below + 2])


def _can_step(square: tuple[float, ...], d: int) -> bool:
    walls_beside = (not square[4 + DX[d]]) + (not square[4 + 3 * DY[d]]) if d >= 4 else 0
    return square[4 + 3 * DY[d] + DX[d]] > 0 and walls_beside <= MOST_WALLS_BESIDE_A_DIAGONAL


@lru_cache(maxsize=4096)
def _steps_among(
    square: tuple[float, ...], order: tuple[int, ...], stride: int, is_inward: bool, grain: int
) -> tuple[Step, ...]:
    steps = []
    for d in order:
        if _can_step(square, d):
            here, there = square[4], square[4 + 3 * DY[d] + DX[d]]
            cost = _step_cost(there, here, d) if is_inward else _step_cost(here, there, d)
            steps.append((DY[d] * stride + DX[d], cost - cost % grain))
    return tuple(steps)
# #if JUMPS


@lru_cache(maxsize=None)
def _turns_among(square: tuple[float, ...]) -> Turns:
    moves = tuple(d for d in ORDER if _can_step(square, d))
    forced = [_forced(square, d).intersection(moves) for d in range(8)]
    onward = tuple(tuple(turn for turn in moves if turn in (d, *SIDES[d], *forced[d]))
                   for d in range(8))
    return moves, frozenset(d for d in range(8) if forced[d]), onward


def _forced(square: tuple[float, ...], d: int) -> set[int]:
    """The steps that a wall forces on a path that arrives in this direction."""
    dx, dy = DX[d], DY[d]
    # Pairs of a cell, and a step that a wall there forces.
    rules: list[tuple[Point, Point]] = []
    for side in (-1, 1):
        # #if FOUR
        if dy == 0:
            rules.append(((-dx, side), (0, side)))
        # #else
        x, y = side * dy, side * dx
        # #if CUTS_CORNERS
        if d < 4:
            rules.append(((x, y), (dx + x, dy + y)))
        else:
            rules.append(((-dx, 0), (-dx, dy)) if side < 0 else ((0, -dy), (dx, -dy)))
        # #else
        if d < 4:
            rules += [((x - dx, y - dy), (x, y)), ((x - dx, y - dy), (dx + x, dy + y))]
        # #endif
        # #endif
    return {_toward(*step) for (x, y), step in rules if not square[4 + 3 * y + x]}
# #endif
# #if LANDMARKS


def _regions(terrain: list[float], steps: list[tuple[Step, ...]]) -> list[list[int]]:
    """The cells of each part of the map, in rising order."""
    regions = []
    is_unseen = list(map(bool, terrain))
    for first in range(len(terrain)):
        if is_unseen[first]:
            is_unseen[first] = False
            region = [first]
            for cell in region:
                for offset, _ in steps[cell]:
                    if is_unseen[cell + offset]:
                        is_unseen[cell + offset] = False
                        region.append(cell + offset)
            regions.append(sorted(region))
    return regions


def _flood(steps: list[tuple[Step, ...]], sources: list[int]) -> list[float]:
    """Dijkstra's algorithm: each cell's cost from the nearest source."""
    costs = [math.inf] * len(steps)
    heap = sorted((0.0, source) for source in sources)
    for source in sources:
        costs[source] = 0.0
    while heap:
        cost, cell = heappop(heap)
        if cost == costs[cell]:
            for offset, step in steps[cell]:
                if cost + step < costs[cell + offset]:
                    costs[cell + offset] = cost + step
                    heappush(heap, (cost + step, cell + offset))
    return costs
# #endif
