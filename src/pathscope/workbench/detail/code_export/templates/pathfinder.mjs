// From pathscope: @FLAGS@
//
//     const pathfinder = new TunedPathfinder(width, height, costs);
//     const count = pathfinder.findPath(0, 0, 9, 4);
//     for (let i = 0; i < count; ++i) walkTo(pathfinder.path[2 * i], pathfinder.path[2 * i + 1]);
//     pathfinder.setCost(3, 4, 0);    // a door shuts
//
// A query overwrites the path of the one before. Once the engine has compiled it, it allocates nothing.

// Costs are whole numbers of a small unit, so that equal paths tie exactly on every machine.
const STRAIGHT = 10; // => @STRAIGHT@;
const DIAGONAL = 14; // => @DIAGONAL@;
const UNITS_PER_COST = 1; // => STRAIGHT / @STRAIGHT_COST@;
// The coordinates of the first cell.
const FIRST_X = 0; // => @FIRST_X@;
const FIRST_Y = 0; // => @FIRST_Y@;

// The directions are N, E, S, W, NE, SE, SW and NW. ORDER says which are tried, and when.
const DX = [0, 1, 0, -1, 1, 1, -1, -1], DY = [-1, 0, 1, 0, -1, 1, 1, -1];
const ORDER = [0, 1, 2, 3]; // => [@ORDER@];
// #if HEXES
const ODD_ORDER = ORDER; // => [@ODD_ORDER@];
// #endif
const BY_SIGNS = [7, 0, 4, 3, 0, 1, 6, 2, 5];
const CLOSED = -1;
// #if AGENT
const AGENT_SIZE = 2; // => @AGENT_SIZE@;
// #endif
// #if FITS_GROUND
// The formula holds on ground that costs at least this. On a map with cheaper ground, H is scaled
// down, so that it never overestimates.
const CHEAPEST = 1; // => @CHEAPEST@;
// #endif
// #if JUMPS
// The directions that a jump looks in after each step, as bits.
const SIDES = [10, 0, 10, 0, 0, 0, 0, 0]; // => [@SIDES@];
// #endif
// #if LANDMARKS
const LANDMARKS = 8; // => @LANDMARKS@;
const INT_MAX = 2 ** 31 - 1;
// #endif

/** @param {number} value */
const round = value => Math.floor(value + 0.5);
/** @type {(directions: number, d: number) => boolean} */
const has = (directions, d) => (directions >> d & 1) !== 0;
/** @type {(dx: number, dy: number) => number} */
const toward = (dx, dy) => BY_SIGNS[3 * Math.sign(dy) + Math.sign(dx) + 4];

/**
 * The cost of a step in direction d, between ground of these two costs.
 * @type {(left: number, entered: number, d: number) => number}
 */
const stepCost = (left, entered, d) => {
  const step = d < 4 ? STRAIGHT : DIAGONAL;
  // #if ENTERED
  return round(step * entered);
  // #endif
  // #if LEFT
  return round(step * left);
  // #endif
  // #if MEAN
  return round((round(step * left) + round(step * entered)) / 2);
  // #endif
  // #if ADDED
  return Math.max(0, step + round(entered * UNITS_PER_COST) - round(UNITS_PER_COST));
  // #endif
};
// #if FITS_GROUND LANDMARKS

/**
 * What a step on this ground costs at least, as a share of one on plain ground.
 * @param {number} cost
 */
const shareOf = cost => Math.min(stepCost(cost, cost, 0) / STRAIGHT, stepCost(cost, cost, 4) / DIAGONAL);
// #endif

class TunedPathfinder {
  /**
   * @param {number} width
   * @param {number} height
   * @param {ArrayLike<number>} costs By rising y, and then rising x. 0 is a wall, and 1 is plain ground.
   */
  constructor(width, height, costs) {
    if (!(width >= 1 && height >= 1) || costs.length !== width * height)
      throw new RangeError('There must be width * height costs.');
    const stride = width + 2, size = stride * (height + 2);
    /** x and y of each cell of the last path, from the start to the goal. */
    this.path = new Int32Array(2 * width * height);
    /** The last path's cost, and the cells that its query expanded. */
    this.cost = 0;
    this.expanded = 0;

    // A cell is an index into these arrays, which have a border of walls around the map.
    this.width = width;
    this.height = height;
    this.stride = stride;
    this.offsets = Int32Array.from(DX, (dx, d) => DY[d] * stride + dx);
    this.terrain = new Float64Array(size);
    // A bit for each legal step.
    this.moves = new Uint8Array(size);
    // The rest holds only where `seenIn` is the number of this query, so nothing is ever cleared.
    this.seenIn = new Int32Array(size);
    this.parent = new Int32Array(size);
    this.openedAt = new Int32Array(size);
    this.g = new Float64Array(size);
    this.f = new Float64Array(size);
    this.heap = new Int32Array(size);
    this.placeInHeap = new Int32Array(size);
    this.heapSize = 0;
    this.query = 0;
    this.opened = 0;
    this.start = 0;
    this.goal = 0;
    this.goalX = 0;
    this.goalY = 0;

    for (let i = 0; i < costs.length; ++i)
      this.terrain[this.cellAt(FIRST_X + i % width, FIRST_Y + Math.floor(i / width))] = checked(costs[i]);
    // #if AGENT
    this.given = this.terrain.slice();
    for (let cell = 0; cell < size; ++cell) this.terrain[cell] = this.groundUnder(cell);
    // #endif
    for (let cell = 0; cell < size; ++cell) this.listMoves(cell);
    // #if FITS_GROUND
    this.groundShare = 1;
    for (let cell = 0; cell < size; ++cell) this.fitGround(cell);
    // #endif
    // #if JUMPS
    // For each cell and direction: twice the steps to the next jump point plus 1, or twice the
    // steps to a dead end.
    this.jumps = new Uint16Array(8 * size);
    this.buildJumps();
    // #endif
    // #if LANDMARKS
    // The least that each cell has ever cost. The landmarks are for that map, so they hold on this one.
    this.least = this.terrain.slice();
    // Each free cell has a row: its costs to each landmark of its region and then, with terrain, the
    // costs from them, negated. They are counted in `unit`, so that they fit 32 bits.
    this.rowOf = new Int32Array(size);
    this.table = new Int32Array(0);
    this.columns = 0;
    this.unit = 0;
    this.cheapest = 0;
    this.landmarksAreStale = true;
    this.updateLandmarks();
    // #endif
  }

  /**
   * Fills `path`, and returns the number of its cells. That is 0 if there is no way.
   * @param {number} startX @param {number} startY @param {number} goalX @param {number} goalY
   */
  findPath(startX, startY, goalX, goalY) {
    // #if LANDMARKS
    if (this.landmarksAreStale) this.updateLandmarks();
    // #endif
    const start = this.start = this.cellAt(startX, startY), goal = this.goal = this.cellAt(goalX, goalY);
    this.cost = this.expanded = 0;
    if (!this.isFree(start) || !this.isFree(goal)) return 0;
    this.goalX = goalX;
    this.goalY = goalY;
    this.beginQuery();
    this.g[start] = this.f[start] = 0;
    this.open(start, start);
    while (this.heapSize > 0) {
      // #if STOPS_EARLY
      if (this.seenIn[goal] === this.query) return this.listPath();
      // #endif
      const cell = this.takeBest();
      if (cell === goal) return this.listPath();
      // #if BUDGET
      const budget = 1000; // => @MAX_EXPANSIONS@;
      if (this.expanded === budget) return 0;
      // #endif
      ++this.expanded;
      // #if JUMPS
      this.jumpFrom(cell);
      // #else
      this.stepFrom(cell);
      // #endif
    }
    return 0;
  }

  /**
   * Changes one cell. Later paths honor the change.
   // #if LANDMARKS
   * The landmarks hold through any wall or higher cost, and when that is undone. If a cell opens for the
   * first time, or is cheaper than ever, the next query builds them again. So begin with every door open.
   // #endif
   * @param {number} x @param {number} y @param {number} cost
   */
  setCost(x, y, cost) {
    const cell = this.cellAt(x, y);
    if (cell === 0) throw new RangeError('The cell is outside the map.');
    // #if AGENT
    this.given[cell] = checked(cost);
    for (let i = 0; i < AGENT_SIZE * AGENT_SIZE; ++i) {
      const place = cell - Math.floor(i / AGENT_SIZE) * this.stride - i % AGENT_SIZE;
      if (place > 0) this.setGround(place, this.groundUnder(place));
    }
    // #else
    this.setGround(cell, checked(cost));
    // #endif
  }

  // The search. Its methods pass only cells, since an engine may allocate to pass a large number.
  // #if JUMPS
  // #else

  /** @param {number} cell */
  stepFrom(cell) {
    const {g, terrain} = this, moves = this.moves[cell], order = this.directionsAt(cell);
    for (let i = 0; i < order.length; ++i) {
      const d = order[i], next = cell + this.offsets[d];
      if (!has(moves, d)) continue;
      const cost = g[cell] + stepCost(terrain[cell], terrain[next], d);
      if (this.seenIn[next] === this.query && (cost >= g[next] || this.isFinal(next))) continue;
      g[next] = cost;
      this.rate(next, cell);
      this.open(next, cell);
    }
  }
  // #endif

  /**
   * Whether a cell that has been seen stays as it is, even if a cheaper way turns up.
   * @param {number} cell
   */
  isFinal(cell) {
    // #if BREADTH_FIRST
    return true;
    // #else
    // #if REOPEN
    return false;
    // #else
    return this.placeInHeap[cell] === CLOSED;
    // #endif
    // #endif
  }

  /**
   * Sets the cell's F.
   * @param {number} cell @param {number} from
   */
  rate(cell, from) {
    // #if BREADTH_FIRST
    this.f[cell] = this.f[from] + 1;
    // #else
    const x = this.x(cell), y = this.y(cell), goal_x = this.goalX, goal_y = this.goalY;
    let h = 0;
    // #if LINEAR
    const across = Math.abs(x - goal_x), down = Math.abs(y - goal_y);
    h = 14 * across + 10 * down; // => @PER_LONG@ * Math.max(across, down) + @PER_SHORT@ * Math.min(across, down);
    // #else
    // #if USES_START
    const start_x = this.x(this.start), start_y = this.y(this.start);
    // #endif
    // => @VARIABLES@
    const distance = start_x + start_y; // => @ESTIMATE@;
    const weight = 1; // => @WEIGHT@;
    // #if LANDMARKS
    h = round(weight * Math.max(round(distance * this.cheapest * UNITS_PER_COST), this.landmarkBound(cell) * this.unit));
    // #else
    h = round(weight * distance * UNITS_PER_COST);
    // #endif
    // #endif
    // #if FITS_GROUND
    h = Math.floor(this.groundShare * h);
    // #endif
    // #if GREEDY
    this.f[cell] = h;
    // #else
    this.f[cell] = this.g[cell] + h;
    // #endif
    // #endif
  }

  listPath() {
    const {path, parent, terrain} = this;
    let total = 0, length = 0;
    path[length++] = this.goalY;
    path[length++] = this.goalX;
    for (let end = this.goal; end !== this.start; end = parent[end]) {
      const d = this.directionTo(parent[end], end), offset = this.offsets[d];
      for (let cell = end; cell !== parent[end]; cell -= offset) {
        total += stepCost(terrain[cell - offset], terrain[cell], d);
        path[length++] = this.y(cell - offset);
        path[length++] = this.x(cell - offset);
      }
    }
    for (let first = 0, last = length - 1; first < last; ++first, --last) {
      const kept = path[first];
      path[first] = path[last];
      path[last] = kept;
    }
    this.cost = total / UNITS_PER_COST;
    return length >> 1;
  }

  // The map.

  /**
   * Cell 0 is a wall, and stands for everything outside.
   * @param {number} x @param {number} y
   */
  cellAt(x, y) {
    if (!Number.isInteger(x) || !Number.isInteger(y)) throw new RangeError('A cell has whole coordinates.');
    x -= FIRST_X;
    y -= FIRST_Y;
    return x < 0 || y < 0 || x >= this.width || y >= this.height ? 0 : (this.row(y) + 1) * this.stride + x + 1 | 0;
  }
  /** @param {number} y */
  row(y) {
    // #if RISING_Y
    return this.height - 1 - y;
    // #else
    return y;
    // #endif
  }
  /** @param {number} cell */
  x(cell) { return FIRST_X + cell % this.stride - 1; }
  /** @param {number} cell */
  y(cell) { return FIRST_Y + this.row((cell / this.stride | 0) - 1); }
  /** @param {number} cell */
  isFree(cell) { return this.terrain[cell] > 0; }
  /** @param {number} from @param {number} to */
  directionTo(from, to) {
    return toward(to % this.stride - from % this.stride, (to / this.stride | 0) - (from / this.stride | 0));
  }

  /** @param {number} cell */
  directionsAt(cell) {
    // #if HEXES
    const line = this.y(cell); // => this.@SHIFTED_AXIS@(cell);
    if (line & 1) return ODD_ORDER;
    // #endif
    return ORDER;
  }

  /** @param {number} cell */
  listMoves(cell) {
    const mostWallsBeside = 0; // => @WALLS_BESIDE@;
    this.moves[cell] = 0;
    if (!this.isFree(cell)) return;
    for (const d of this.directionsAt(cell)) {
      const wallsBeside = d < 4 ? 0 : +!this.isFree(cell + DX[d]) + +!this.isFree(cell + DY[d] * this.stride);
      if (this.isFree(cell + this.offsets[d]) && wallsBeside <= mostWallsBeside) this.moves[cell] |= 1 << d;
    }
  }

  /** @param {number} cell @param {number} cost */
  setGround(cell, cost) {
    if (this.terrain[cell] === cost) return;
    this.terrain[cell] = cost;
    this.listMoves(cell);
    for (const offset of this.offsets) this.listMoves(cell + offset);
    // #if FITS_GROUND
    this.fitGround(cell);
    // #endif
    // #if JUMPS
    // A cell has a say in the jumps that start within two cells of it.
    for (let i = 0; i < 25; ++i) {
      const near = cell + (Math.floor(i / 5) - 2) * this.stride + i % 5 - 2;
      if (near >= 0 && near < this.moves.length) for (const d of ORDER) this.repairJumps(near, d);
    }
    // #endif
    // #if LANDMARKS
    if (cost === 0 || (this.least[cell] > 0 && cost >= this.least[cell])) return;
    this.least[cell] = cost;
    this.landmarksAreStale = true;
    // #endif
  }
  // #if AGENT

  /**
   * A large agent stands only where its whole square is free.
   * @param {number} cell
   */
  groundUnder(cell) {
    for (let i = 0; i < AGENT_SIZE * AGENT_SIZE; ++i)
      if (this.given[cell + Math.floor(i / AGENT_SIZE) * this.stride + i % AGENT_SIZE] === 0) return 0;
    return this.given[cell];
  }
  // #endif
  // #if FITS_GROUND

  /** @param {number} cell */
  fitGround(cell) {
    if (this.isFree(cell) && this.terrain[cell] < CHEAPEST)
      this.groundShare = Math.min(this.groundShare, shareOf(this.terrain[cell]) / Math.max(shareOf(CHEAPEST), 1e-9));
  }
  // #endif

  // The open list: a binary heap in which a cell can move.

  beginQuery() {
    if (this.query === 2 ** 30 - 1) {
      this.seenIn.fill(0);
      this.query = 0;
    }
    ++this.query;
    this.heapSize = this.opened = 0;
  }

  /** @param {number} a @param {number} b */
  comesFirst(a, b) {
    if (this.f[a] !== this.f[b]) return this.f[a] < this.f[b];
    // #if HIGH_G
    if (this.g[a] !== this.g[b]) return this.g[a] > this.g[b];
    // #endif
    // #if LOW_G
    if (this.g[a] !== this.g[b]) return this.g[a] < this.g[b];
    // #endif
    // #if STRAIGHT_TIES
    if (this.offLine(a) !== this.offLine(b)) return this.offLine(a) < this.offLine(b);
    // #endif
    return this.openedAt[a] > this.openedAt[b]; // => this.openedAt[a] @AGE@ this.openedAt[b];
  }
  // #if STRAIGHT_TIES

  /** @param {number} cell */
  offLine(cell) {
    const {start, goalX, goalY} = this;
    return Math.abs((this.x(cell) - goalX) * (this.y(start) - goalY) - (this.x(start) - goalX) * (this.y(cell) - goalY));
  }
  // #endif

  /**
   * Its G and F are set already.
   * @param {number} cell @param {number} from
   */
  open(cell, from) {
    const isOpen = this.seenIn[cell] === this.query && this.placeInHeap[cell] !== CLOSED;
    this.seenIn[cell] = this.query;
    this.parent[cell] = from;
    this.openedAt[cell] = ++this.opened;
    this.settle(cell, isOpen ? this.placeInHeap[cell] : this.heapSize++);
  }

  takeBest() {
    const best = this.heap[0];
    if (--this.heapSize > 0) this.settle(this.heap[this.heapSize], 0);
    this.placeInHeap[best] = CLOSED;
    return best;
  }

  /**
   * Moves a cell from this place, up or down, to where it belongs.
   * @param {number} cell @param {number} place
   */
  settle(cell, place) {
    const {heap, placeInHeap, heapSize} = this;
    for (; place > 0 && this.comesFirst(cell, heap[place - 1 >> 1]); place = place - 1 >> 1)
      placeInHeap[heap[place] = heap[place - 1 >> 1]] = place;
    for (let child = 2 * place + 1; child < heapSize; place = child, child = 2 * place + 1) {
      if (child + 1 < heapSize && this.comesFirst(heap[child + 1], heap[child])) ++child;
      if (!this.comesFirst(heap[child], cell)) break;
      placeInHeap[heap[place] = heap[child]] = place;
    }
    placeInHeap[heap[place] = cell] = place;
  }
  // #if JUMPS

  // Jump point search. Of the many equal paths across open ground it follows only one, and opens
  // only the cells where that one may have to turn.

  /** @param {number} cell */
  jumpFrom(cell) {
    const {g, jumps} = this, arrival = this.directionTo(this.parent[cell], cell);
    const wanted = cell === this.start ? 255 : 1 << arrival | SIDES[arrival] | this.forced(cell, arrival);
    for (let i = 0; i < ORDER.length; ++i) {
      const d = ORDER[i], jump = jumps[cell * 8 + d];
      if (!has(wanted & this.moves[cell], d)) continue;
      const length = this.stepsTowardGoal(cell, d) || (jump & 1) * (jump >> 1);
      const next = cell + length * this.offsets[d], cost = g[cell] + length * (d < 4 ? STRAIGHT : DIAGONAL);
      if (this.seenIn[next] === this.query && (cost >= g[next] || this.isFinal(next))) continue;
      g[next] = cost;
      this.rate(next, cell);
      this.open(next, cell);
    }
  }

  /**
   * The steps to the goal, or to a cell that sees it from the side. It is 0 if this jump meets neither.
   * @param {number} cell @param {number} d
   */
  stepsTowardGoal(cell, d) {
    const {goal, stride, jumps} = this;
    const dx = goal % stride - cell % stride, dy = (goal / stride | 0) - (cell / stride | 0);
    let length = 0;
    // #if FOUR
    if (d === toward(dy === 0 ? dx : 0, dy)) length = Math.abs(dy === 0 ? dx : dy);
    // #else
    if (d === toward(dx, dy)) length = d < 4 ? Math.abs(dx + dy) : Math.min(Math.abs(dx), Math.abs(dy));
    // #endif
    if (length === 0 || length > jumps[cell * 8 + d] >> 1) return 0;
    const corner = cell + length * this.offsets[d];
    const rest = Math.abs(dx + dy - length * (DX[d] + DY[d]) | 0);
    return rest <= jumps[corner * 8 + this.directionTo(corner, goal)] >> 1 ? length : 0;
  }

  /**
   * The steps that a wall forces on a path that arrives in this direction, as bits.
   * @param {number} cell @param {number} d
   */
  forced(cell, d) {
    const dx = DX[d], dy = DY[d], stride = this.stride;
    let steps = 0;
    // #if FOUR
    for (let side = -1; side <= 1 && dy === 0; side += 2)
      if (!this.isFree(cell + side * stride - dx)) steps |= 1 << toward(0, side);
    // #else
    // #if CUTS_CORNERS
    if (d >= 4 && !this.isFree(cell - dx)) steps |= 1 << toward(-dx, dy);
    if (d >= 4 && !this.isFree(cell - dy * stride)) steps |= 1 << toward(dx, -dy);
    // #endif
    for (let side = -1; side <= 1 && d < 4; side += 2) {
      const sideX = side * dy | 0, sideY = side * dx | 0, beside = cell + sideY * stride + sideX;
      // #if CUTS_CORNERS
      if (!this.isFree(beside)) steps |= 1 << toward(dx + sideX, dy + sideY);
      // #else
      if (!this.isFree(beside - this.offsets[d])) steps |= 1 << toward(sideX, sideY) | 1 << toward(dx + sideX, dy + sideY);
      // #endif
    }
    // #endif
    return steps & this.moves[cell];
  }

  /**
   * An entry follows from that of the next cell, and from those of the directions at its sides.
   * @param {number} cell @param {number} d
   */
  jumpAt(cell, d) {
    if (!has(this.moves[cell], d)) return 0;
    const next = cell + this.offsets[d];
    for (let side = 0; side < 4; ++side)
      if (has(SIDES[d], side) && this.jumps[next * 8 + side] & 1) return 3;
    return this.forced(next, d) !== 0 ? 3 : this.jumps[next * 8 + d] + 2;
  }

  buildJumps() {
    const size = this.moves.length;
    for (const d of [1, 3, 0, 2, 4, 5, 6, 7]) {
      for (let i = 0; i < size; ++i) {
        const cell = this.offsets[d] > 0 ? size - 1 - i : i;
        this.jumps[cell * 8 + d] = this.jumpAt(cell, d);
      }
    }
  }

  /**
   * Works an entry out again, and then those that follow from it, as far as they change.
   * @param {number} cell @param {number} d
   */
  repairJumps(cell, d) {
    for (; this.jumps[cell * 8 + d] !== this.jumpAt(cell, d); cell -= this.offsets[d]) {
      this.jumps[cell * 8 + d] = this.jumpAt(cell, d);
      for (const other of ORDER) if (has(SIDES[other], d)) this.repairJumps(cell - this.offsets[other], other);
    }
  }
  // #endif
  // #if LANDMARKS

  // Landmarks. A way from a to b costs at least the difference of their costs to a landmark.

  /** @param {number} cell */
  landmarkBound(cell) {
    const {table, columns} = this, here = this.rowOf[cell], there = this.rowOf[this.goal];
    let most = 0, least = 0;
    for (let i = 0; i < columns; ++i) {
      const gap = table[here + i] - table[there + i] | 0;
      if (gap > most) most = gap;
      if (gap < least) least = gap;
    }
    return columns === LANDMARKS ? Math.max(most, -least | 0) : most;
  }

  updateLandmarks() {
    const {terrain, moves} = this;
    this.terrain = this.least;
    this.moves = new Uint8Array(moves.length);
    for (let cell = 0; cell < moves.length; ++cell) this.listMoves(cell);
    this.buildLandmarks();
    this.terrain = terrain;
    this.moves = moves;
    this.landmarksAreStale = false;
  }

  // Each landmark is the cell that is farthest from the earlier ones.
  buildLandmarks() {
    const {terrain, g, rowOf} = this, regionOf = new Int32Array(g.length).fill(-1);
    const cells = /** @type {number[]} */ ([]), next = /** @type {number[]} */ ([]);
    let columns = LANDMARKS, unit = 0;
    this.cheapest = Infinity;
    for (let cell = 0; cell < g.length; ++cell) {
      if (!this.isFree(cell)) continue;
      cells.push(cell);
      if (terrain[cell] !== 1) columns = 2 * LANDMARKS;
      this.cheapest = Math.min(this.cheapest, shareOf(terrain[cell]));
      for (const d of this.directionsAt(cell)) {
        // The unit is the greatest divisor of all the steps.
        let step = has(this.moves[cell], d) ? stepCost(terrain[cell], terrain[cell + this.offsets[d]], d) : 0;
        while (step > 0) [unit, step] = [step, unit % step];
      }
      if (regionOf[cell] < 0) this.labelRegion(cell, next.push(cell) - 1, regionOf);
    }
    cells.forEach((cell, row) => rowOf[cell] = row * columns);
    const table = this.table = new Int32Array(cells.length * columns);
    const nearest = new Float64Array(g.length).fill(Infinity);
    const chooseFarthest = () => {
      for (const cell of cells) nearest[cell] = Math.min(nearest[cell], g[cell]);
      for (const cell of cells) if (nearest[cell] > nearest[next[regionOf[cell]]]) next[regionOf[cell]] = cell;
    };

    // A region's first cell is only the way to find a far end.
    const reach = this.flood(next, true, 1);
    chooseFarthest();
    nearest.fill(Infinity);
    unit = Math.max(unit, 1);
    if (reach / unit > 0.75 * INT_MAX) for (unit = 1; unit <= 2 * reach / INT_MAX;) unit *= 2;
    this.unit = unit;
    this.columns = columns;

    for (let landmark = 0; landmark < LANDMARKS; ++landmark) {
      // #if PINNED
      const pinned = [0, 0]; // => [@PINNED@];
      const pin = 2 * landmark < pinned.length ? this.cellAt(pinned[2 * landmark], pinned[2 * landmark + 1]) : 0;
      if (this.isFree(pin)) next[regionOf[pin]] = pin;
      // #endif
      for (let column = columns - LANDMARKS + landmark; column >= 0; column -= LANDMARKS) {
        const sign = column < LANDMARKS ? 1 : -1;
        this.flood(next, sign > 0, unit);
        for (const cell of cells) table[rowOf[cell] + column] = sign * Math.min(g[cell] / unit, INT_MAX);
      }
      chooseFarthest();
    }
  }

  /** @param {number} first @param {number} label @param {Int32Array} regionOf */
  labelRegion(first, label, regionOf) {
    regionOf[first] = label;
    for (const waiting = [first]; waiting.length > 0;) {
      const cell = waiting.pop() ?? 0;
      for (let d = 0; d < 8; ++d) {
        if (!has(this.moves[cell], d) || regionOf[cell + this.offsets[d]] >= 0) continue;
        regionOf[cell + this.offsets[d]] = label;
        waiting.push(cell + this.offsets[d]);
      }
    }
  }

  /**
   * Dijkstra's algorithm, which leaves in g each cell's cost to or from the nearest source, and
   * returns the largest. Steps are rounded down to `grain`, which keeps H consistent.
   * @param {number[]} sources @param {boolean} isTo @param {number} grain
   */
  flood(sources, isTo, grain) {
    const {terrain, g, f} = this;
    let reach = 0;
    this.beginQuery();
    for (const source of sources) {
      g[source] = f[source] = 0;
      this.open(source, source);
    }
    while (this.heapSize > 0) {
      const cell = this.takeBest();
      reach = g[cell];
      for (let d = 0; d < 8; ++d) {
        if (!has(this.moves[cell], d)) continue;
        const other = cell + this.offsets[d];
        const step = stepCost(terrain[isTo ? other : cell], terrain[isTo ? cell : other], d);
        const cost = reach + Math.floor(step / grain) * grain;
        if (this.seenIn[other] === this.query && cost >= g[other]) continue;
        g[other] = f[other] = cost;
        this.open(other, cell);
      }
    }
    return reach;
  }
  // #endif
}

/** @param {number} cost */
function checked(cost) {
  if (!(cost >= 0 && cost < Infinity)) throw new RangeError('A cost must be finite, and not negative.');
  // #if JUMPS
  if (+cost !== 0 && +cost !== 1) throw new RangeError('Jump point search cannot honor terrain costs.');
  // #endif
  return +cost;
}

// #if MODULE
export {TunedPathfinder};
// #else
if (typeof module !== 'undefined') module.exports = {TunedPathfinder};
else Object.assign(globalThis, {TunedPathfinder});
// #endif
