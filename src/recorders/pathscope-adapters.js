// Records the searches of PathFinding.js, EasyStar.js and rot-js with a PathscopeRecorder, each in one line.
//
//     recordPathFinding(recorder, finder, grid);
//     const easystar = recordEasyStar(recorder, EasyStar.js);
//     recordRot(recorder, ROT.Path, width, height);
//
// Each takes the map, its edits and the rules from the library's own objects, so call neither setMap nor edit.

/**
 * @typedef {import('./pathscope-recorder.js').PathscopeRecorder} Recorder
 * @typedef {import('./pathscope-recorder.js').Rules} Rules
 * @typedef {import('./pathscope-recorder.js').Edge} Edge
 * @typedef {import('./pathscope-recorder.js').Running} Running
 * @typedef {(x: number, y: number) => number} CostAt 0 is a wall.
 */

/** @type {WeakMap<Recorder, PathscopeMapMirror>} */
const pathscopeMirrors = new WeakMap();

/** @type {WeakMap<Function, Function>} The library's own method, for each that took its place. */
const pathscopeOriginals = new WeakMap();

/**
 * Replaces a method. An adapter may be called again for the next level, and then replaces its earlier self.
 * @type {(owner: any, name: string, replacementOf: (original: (...args: any[]) => any) => Function) => void}
 */
const pathscopeReplace = (owner, name, replacementOf) => {
  const original = /** @type {any} */ (pathscopeOriginals.get(owner[name]) ?? owner[name]);
  pathscopeOriginals.set(owner[name] = replacementOf(original), original);
};

/** The map as a recorder has it, so that only what differs in the library's is passed on, as edits. */
class PathscopeMapMirror {
  /** @param {Recorder} recorder */
  constructor(recorder) {
    this.recorder = recorder;
    /** @type {number[][]} */
    this.rows = [];
    this.rules = '';
    // It rises with every change of the map or the rules.
    this.version = 0;
  }

  /** @param {Recorder} recorder Several finders may share one. */
  static of(recorder) {
    const mirror = pathscopeMirrors.get(recorder) ?? new PathscopeMapMirror(recorder);
    pathscopeMirrors.set(recorder, mirror);
    return mirror;
  }

  /** @type {(width: number, height: number, costAt: CostAt) => void} */
  read(width, height, costAt) {
    if (height === this.rows.length && width === this.rows[0]?.length) return this.readRows(0, height, costAt);
    this.rows = Array.from({length: height}, (_, y) => Array.from({length: width}, (_, x) => costAt(x, y)));
    this.recorder.setMap(this.rows, this.rules ? JSON.parse(this.rules) : {});
    this.version++;
  }

  /** @type {(first: number, end: number, costAt: CostAt) => void} */
  readRows(first, end, costAt) {
    for (let y = first; y < end; y++) {
      const row = this.rows[y];
      for (let x = 0; x < row.length; x++) {
        const cost = costAt(x, y);
        if (cost !== row[x]) this.set(x, y, cost);
      }
    }
  }

  /** @type {(x: number, y: number, cost: number) => void} */
  set(x, y, cost) {
    if ((this.rows[y]?.[x] ?? cost) === cost) return;
    this.recorder.edit([x, y], this.rows[y][x] = cost);
    this.version++;
  }

  /** @param {Rules} rules */
  declare(rules) {
    const text = JSON.stringify(rules);
    if (text === this.rules) return;
    this.recorder.setRules(rules);
    this.rules = text;
    this.version++;
  }

  /**
   * Keeps an error in recording out of the game.
   * @template T
   * @param {() => T} action
   */
  attempt(action) {
    try {
      return action();
    } catch (error) {
      this.recorder.complain(error);
      return undefined;
    }
  }
}

/**
 * Records a finder of PathFinding.js, or every finder of a class if it is given the prototype.
 * @param {Recorder} recorder
 * @param {{findPath: (...args: any[]) => number[][]}} finder
 * @param {object} [grid] The level, if searches get clones of it. Otherwise the grid of the last search is the level.
 */
function recordPathFinding(recorder, finder, grid) {
  const mirror = PathscopeMapMirror.of(recorder);
  const read = (/** @type {any} */ {width, height, nodes}) => mirror.read(width, height, (x, y) => (nodes[y][x].walkable ? 1 : 0));
  /** @type {(used: any) => Rules} A jump point finder does not tell its moves, and a breadth-first one has no heuristic. */
  const rulesOf = ({diagonalMovement, heuristic, weight}) => ({
    .../** @type {Rules[]} */ ([{}, {moves: 8, corner_cutting: 'always'}, {moves: 4}, {moves: 8, corner_cutting: 'one-wall'},
      {moves: 8, corner_cutting: 'never'}])[diagonalMovement ?? 0],
    costs: [1, heuristic ? Math.SQRT2 : 1],
    weight: weight > 1 ? weight : undefined,
    algorithm: heuristic?.(1, 0) >= 1e6 ? 'greedy' : undefined,
  });
  let versionBefore = 0;
  if (grid) {
    read(grid);
    pathscopeReplace(grid, 'setWalkableAt', setWalkableAt => (/** @type {any[]} */ ...[x, y, isWalkable]) => {
      setWalkableAt.call(grid, x, y, isWalkable);
      mirror.set(x, y, isWalkable ? 1 : 0);
    });
  }
  pathscopeReplace(finder, 'findPath', findPath => recorder.wrap(findPath, {
    query(startX, startY, goalX, goalY, searched) {
      mirror.declare(rulesOf(this));
      versionBefore = mirror.version;
      read(searched);
      return [[startX, startY], [goalX, goalY]];
    },
    path(cells) {
      // What the game changed in the clone alone, such as other units, held only for that search.
      if (grid && mirror.version !== versionBefore) read(grid);
      return cells;
    },
  }));
}

/** What an EasyStar has been told of its map. It keeps that to itself, so the same calls are made here. */
class PathscopeEasyStarMap {
  constructor() {
    /** @type {number[][]} */
    this.grid = [];
    /** @type {number[]} */
    this.acceptable = [];
    /** @type {Record<number, number>} */
    this.tileCosts = {};
    /** @type {Record<number, Record<number, number>>} By y and x. */
    this.pointCosts = {};
    /** @type {Set<string>} */
    this.avoided = new Set();
    /** @type {Map<string, string[]>} The sides from which a cell may be entered. */
    this.entrances = new Map();
    this.hasDiagonals = false;
    this.cutsCorners = true;
  }

  /** @returns {Record<string, (...args: any[]) => unknown>} */
  setters() {
    return {
      setGrid: grid => (this.grid = grid),
      setAcceptableTiles: tiles => (this.acceptable = Array.isArray(tiles) ? tiles : [tiles]),
      setTileCost: (tile, cost) => (this.tileCosts[tile] = cost),
      setAdditionalPointCost: (x, y, cost) => ((this.pointCosts[y] ??= {})[x] = cost),
      removeAdditionalPointCost: (x, y) => delete this.pointCosts[y]?.[x],
      removeAllAdditionalPointCosts: () => (this.pointCosts = {}),
      avoidAdditionalPoint: (x, y) => this.avoided.add(`${x},${y}`),
      stopAvoidingAdditionalPoint: (x, y) => this.avoided.delete(`${x},${y}`),
      stopAvoidingAllAdditionalPoints: () => this.avoided.clear(),
      setDirectionalCondition: (x, y, sides) => this.entrances.set(`${x},${y}`, sides),
      removeAllDirectionalConditions: () => this.entrances.clear(),
      enableDiagonals: () => (this.hasDiagonals = true),
      disableDiagonals: () => (this.hasDiagonals = false),
      enableCornerCutting: () => (this.cutsCorners = true),
      disableCornerCutting: () => (this.cutsCorners = false),
    };
  }

  /** @type {CostAt} */
  costAt(x, y) {
    const tile = this.grid[y][x];
    return this.acceptable.includes(tile) ? this.pointCosts[y]?.[x] || this.tileCosts[tile] || 1 : 0;
  }

  /** @returns {Rules} */
  rules() {
    const corners = this.cutsCorners ? 'always' : 'never';
    return {moves: this.hasDiagonals ? 8 : 4, corner_cutting: this.hasDiagonals ? corners : undefined, costs: [1, 1.4],
            terrain_rule: 'entered', edges: this.blockedSteps()};
  }

  /** An avoided point is no wall: a unit may stand on it, leave it and cut its corner. So the steps into it are blocked. */
  blockedSteps() {
    /** @type {Edge[]} */
    const edges = [];
    /** @type {(from: number[], to: number[]) => void} */
    const block = (from, to) => {
      if ([from, to].every(([x, y]) => this.grid[y]?.[x] !== undefined)) edges.push([from, to, null]);
    };
    const sides = Object.entries({TOP: [0, -1], RIGHT: [1, 0], BOTTOM: [0, 1], LEFT: [-1, 0],
                                  TOP_RIGHT: [1, -1], BOTTOM_RIGHT: [1, 1], BOTTOM_LEFT: [-1, 1], TOP_LEFT: [-1, -1]});
    for (const cell of new Set([...this.avoided, ...this.entrances.keys()])) {
      const [x, y] = cell.split(',').map(Number);
      for (const [side, [dx, dy]] of sides.slice(0, this.hasDiagonals ? 8 : 4)) {
        const from = [x + dx, y + dy], isShut = this.entrances.get(cell)?.includes(side) === false;
        if (isShut || this.avoided.has(cell)) block(from, [x, y]);
        // A side that is shut counts as a wall for the diagonals that pass it.
        if (isShut && this.hasDiagonals && !this.cutsCorners && dx * dy === 0)
          for (const turn of [-1, 1]) block(from, [x + turn * dy, y + turn * dx]);
      }
    }
    return edges;
  }
}

/**
 * @typedef {object} Request A search in EasyStar's queue.
 * @property {number[][]} ends
 * @property {(path: unknown) => void} callback
 * @property {number} seconds
 * @property {number} steps
 * @property {number} [id]
 * @property {string | number} [agent]
 * @property {Running} [call]
 * @property {number} [version] Of the map when it began to run.
 * @property {true} [isSpread]
 * @property {true} [isCanceled]
 * @property {{path: unknown}} [answer]
 */

/**
 * Makes an EasyStar whose searches are recorded, in place of `new EasyStar.js()`.
 *
 * EasyStar does not tell when one queued search ends and the next begins. So the library is set to take one step a call
 * and to answer at once, and its limit on steps and its delay of the callback are applied here. A search is recorded in
 * the frame in which it begins to run. If it is spread over frames, its time is the most that it took of one,
 * and it counts as canceled if the map changed meanwhile, since its answer then belongs to neither map.
 * @template {object} T
 * @param {Recorder} recorder
 * @param {new () => T} EasyStar
 * @returns {T}
 */
function recordEasyStar(recorder, EasyStar) {
  const finder = /** @type {any} */ (new EasyStar()), {findPath, calculate, cancelPath} = finder;
  const mirror = PathscopeMapMirror.of(recorder), map = new PathscopeEasyStarMap();
  const costAt = map.costAt.bind(map);
  /** @type {Request[]} */
  const queue = [];
  let isSync = false, mostSteps = Infinity, isStale = true, nextRow = 0;
  finder.enableSync();
  finder.setIterationsPerCalculation(1);
  finder.enableSync = () => { isSync = true; };
  finder.disableSync = () => { isSync = false; };
  finder.setIterationsPerCalculation = (/** @type {number} */ steps) => { mostSteps = steps; };
  for (const [name, copy] of Object.entries(map.setters())) {
    const set = finder[name];
    finder[name] = (/** @type {unknown[]} */ ...args) => {
      set.apply(finder, args);
      copy(...args);
      isStale = true;
    };
  }

  const readMap = () => {
    if (!isStale) return;
    mirror.declare(map.rules());
    mirror.read(map.grid[0].length, map.grid.length, costAt);
    isStale = false;
  };
  const begin = (/** @type {Request} */ request) => mirror.attempt(() => {
    readMap();
    request.version = mirror.version;
    request.call = Object.assign(recorder.beginCall(request.ends[0], request.ends[1], request.agent), {isWaiting: true});
  });
  const answer = (/** @type {Request} */ {call, answer: given, version, seconds, steps, isSpread, callback}) => {
    mirror.attempt(() => {
      if (!call) return;
      readMap();
      if (version === mirror.version) recorder.endCall(call, given?.path, seconds, undefined, isSpread ? undefined : steps);
      else recorder.endCall(call, null, seconds, 'canceled');
    });
    if (!isSync) return void setTimeout(() => callback(given?.path));
    callback(given?.path);
    isStale = true;
  };
  // The game edits its grid in place. Some rows are read in each frame, so that a door is seen to open.
  const readSomeRows = () => mirror.attempt(() => {
    const height = map.grid.length, width = map.grid[0]?.length;
    if (height !== mirror.rows.length || width !== mirror.rows[0]?.length) return;
    const first = nextRow % (height || 1);
    mirror.readRows(first, nextRow = Math.min(height, first + Math.ceil(4096 / width)), costAt);
  });

  /** @type {(startX: number, startY: number, goalX: number, goalY: number, callback: Request['callback']) => number | undefined} */
  finder.findPath = (startX, startY, goalX, goalY, callback) => {
    /** @type {Request} */
    const request = {ends: [[startX, startY], [goalX, goalY]], agent: recorder.takeAgent(), seconds: 0, steps: 0, callback};
    request.id = findPath.call(finder, startX, startY, goalX, goalY, (/** @type {unknown} */ path) => (request.answer = {path}));
    if (request.answer) {
      isStale = true;
      begin(request);
      answer(request);
    } else {
      queue.push(request);
    }
    return request.id;
  };
  finder.cancelPath = (/** @type {number} */ id) => {
    const request = queue.find(queued => queued.id === id);
    if (request) request.isCanceled = true;
    if (request?.call) recorder.endCall(request.call, null, request.seconds, 'canceled');
    return cancelPath.call(finder, id);
  };
  finder.calculate = () => {
    readSomeRows();
    isStale = true;
    // EasyStar has no limit while it answers at once, unless the limit is one.
    for (let left = isSync && mostSteps > 1 ? Infinity : mostSteps; left > 0 && queue.length > 0;) {
      const request = queue[0];
      if (request.steps > 0) request.isSpread = true;
      else if (!request.isCanceled) begin(request);
      const began = performance.now();
      do {
        calculate.call(finder);
        request.steps++;
      } while (--left > 0 && !request.answer && !request.isCanceled);
      request.seconds = Math.max(request.seconds, (performance.now() - began) / 1000);
      if (request.answer || request.isCanceled) queue.shift();
      // The step that finds the open list empty expands nothing.
      if (request.answer?.path === null) request.steps--;
      if (request.answer) answer(request);
    }
  };
  return finder;
}

/**
 * Records every AStar and Dijkstra of rot-js. The map is read before each search, by asking its callback about every cell.
 * @param {Recorder} recorder
 * @param {{AStar: {prototype: object}, Dijkstra: {prototype: object}}} Path ROT.Path
 * @param {number} width
 * @param {number} height
 */
function recordRot(recorder, Path, width, height) {
  const mirror = PathscopeMapMirror.of(recorder);
  // On hexes, rot-js counts x in half cells.
  let isHex = false;
  /** @type {(x: number, y: number) => number[]} */
  const cellAt = (x, y) => [isHex ? x >> 1 : x, y];
  recorder.adaptPosition = ([x, y]) => {
    const point = isHex ? cellAt(x, y) : [x, y];
    // The callback does not tell a wall from a monster, or say when a door opens. Where somebody stands, there is no wall.
    mirror.set(Math.floor(point[0]), Math.floor(point[1]), 1);
    return point;
  };
  /** @type {(finder: any, startX: number, startY: number) => Running} */
  const begin = ({_toX: goalX, _toY: goalY, _options: {topology}, _passableCallback: isPassable}, startX, startY) => {
    const parity = (goalX + goalY) & 1, agent = recorder.takeAgent();
    isHex = topology === 6;
    /** @type {Record<number, Rules>} */
    const moves = {4: {moves: 4}, 6: {hex: parity ? 'even-r' : 'odd-r'}, 8: {moves: 8, corner_cutting: 'always'}};
    mirror.declare({...moves[topology], costs: [1, 1]});
    mirror.read(isHex ? Math.ceil(width / 2) : width, height, (column, y) => {
      const x = isHex ? 2 * column + ((y + parity) & 1) : column;
      // It searches from the goal, and never asks about that cell.
      return (x === goalX && y === goalY) || (x < width && isPassable(x, y)) ? 1 : 0;
    });
    return recorder.beginCall(cellAt(startX, startY), cellAt(goalX, goalY), agent);
  };
  for (const {prototype} of [Path.AStar, Path.Dijkstra]) {
    pathscopeReplace(prototype, 'compute', compute => /** @this {unknown} */ function (/** @type {any[]} */ ...[startX, startY, visit]) {
      const call = mirror.attempt(() => begin(this, startX, startY));
      if (!call) return compute.call(this, startX, startY, visit);
      /** @type {number[][]} */
      const cells = [];
      /** @type {string | undefined} */
      let status = 'threw';
      try {
        compute.call(this, startX, startY, (/** @type {number} */ x, /** @type {number} */ y) => cells.push([x, y]));
        status = undefined;
      } finally {
        const seconds = (performance.now() - call.began) / 1000;
        mirror.attempt(() => recorder.endCall(call, cells.length > 0 ? cells.map(([x, y]) => cellAt(x, y)) : null, seconds, status));
      }
      for (const [x, y] of cells) visit(x, y);
    });
  }
}

if (typeof module !== 'undefined') module.exports = {recordPathFinding, recordEasyStar, recordRot};
else Object.assign(globalThis, {recordPathFinding, recordEasyStar, recordRot});
