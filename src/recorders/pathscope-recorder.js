// Records your game's pathfinding as a trace for pathscope, in Node.js or a browser.
//
//     const recorder = new PathscopeRecorder(text => fs.appendFileSync('game.jsonl', text), {writeLater: true, tileSize: 32});
//     recorder.setMap(rows);                     // text, or numbers with 0 for a wall
//     findPath = recorder.wrap(findPath);        // it takes cells; if pixels, give the map {cell_size: 32} and no tileSize
//
//     recorder.agent = unit.id;                  // before a unit asks for a path
//     recorder.position(unit.id, unit);          // in each frame, in pixels
//     recorder.idle(unit.id);                    // when it stops on purpose
//     recorder.edit([column, row], 0);           // when a cell changes
//
// To record the inside of a search of your own, call begin() in place of wrap(). For `pathscope check`, see answerCheck().
// When the process exits or the page closes, what is queued is written, and so are searches that have not ended.

/**
 * @typedef {readonly number[] | string | number} Place Two or three numbers, such as a cell's [x, y], or an id.
 * @typedef {ArrayLike<number> | {x: number, y: number, z?: number}} Point
 * @typedef {string | number} Agent
 * @typedef {'N' | 'NE' | 'E' | 'SE' | 'S' | 'SW' | 'W' | 'NW'} Heading A direction on the screen.
 * @typedef {readonly [Place, Place, number | null]} Edge One way. A cost of null blocks the step.
 * @typedef {readonly (string | ArrayLike<number | boolean>)[]} Rows
 *   Text, or numbers with 0 for a wall. The top row comes first.
 *
 * @typedef {object} Settings
 * @property {boolean} [summary] Keeps the events only of searches that fail, are slow or are sampled.
 * @property {number} [slowSeconds]
 * @property {number} [sampleEvery] A summary keeps the events of every Nth search. 0 samples none.
 * @property {boolean} [writeLater] Queues the searches, which a timer then writes between frames.
 * @property {number} [maxQueuedEvents] Past this, a search is queued without its events.
 * @property {number} [maxQueuedSearches] Past this, the whole search is dropped.
 * @property {number | readonly number[]} [tileSize] For a game that searches in cells: the size of one in the units of position().
 * @property {'xy' | 'xz'} [plane] Which two of a point's three numbers lie on the map.
 * @property {number} [graphStep] On a graph, how far an agent moves before its position is written again.
 * @property {(message: string) => void} [warn] Is told, once each, of what could not be recorded.
 *
 * @typedef {object} Graph
 * @property {readonly {id: string | number, at: readonly number[], polygon?: readonly number[][]}[]} nodes
 * @property {readonly (readonly [Place, Place, number?])[]} edges One way. Without a cost, an edge costs its length.
 *
 * @typedef {object} Rules The keys of a trace's header.
 * @property {4 | 8} [moves]
 * @property {'never' | 'one-wall' | 'always'} [corner_cutting]
 * @property {readonly number[]} [costs] Of a straight and a diagonal step.
 * @property {'none' | 'odd-r' | 'even-r' | 'odd-q' | 'even-q' | 'axial'} [hex]
 * @property {'entered' | 'left' | 'mean' | 'added'} [terrain_rule]
 * @property {number} [turn_cost]
 * @property {readonly Edge[]} [edges]
 * @property {'top-left' | 'bottom-left'} [origin]
 * @property {readonly number[]} [offset]
 * @property {number | readonly number[]} [cell_size] With this, places are points in the game's units.
 * @property {readonly number[]} [world_origin]
 * @property {string} [algorithm]
 * @property {number} [weight]
 * @property {number} [agent_size]
 * @property {'expanded' | 'opened'} [stop]
 *
 * @typedef {object} Search A heading is only for a search that keeps a G for each one.
 * @property {(place: Place, parent: Place | null | undefined, g: number, h?: number, f?: number, heading?: Heading) => void} open
 *   H includes any weight, and F is needed only where it is not G + H.
 * @property {(place: Place, heading?: Heading) => void} expand
 * @property {(state: string | number) => void} setState
 *   Tells apart the entries at one place, such as by their time. It holds for the events that follow.
 * @property {(point: readonly number[]) => void} setPoint Where the next entry to be opened stands on its navmesh face.
 * @property {(places?: readonly Place[] | null, status?: string) => void} path
 *   A status such as 'budget-spent' says that a path may exist all the same.
 */

/**
 * @template {(...args: any[]) => unknown} F
 * @typedef {object} WrapOptions For what the arguments and the result do not say by themselves.
 * @property {(this: any, ...args: Parameters<F>) => readonly (Point | Place)[]} [query] Gives the start and the goal.
 * @property {(this: any, ...args: Parameters<F>) => Agent | undefined} [agent] Gives who asks.
 * @property {(...result: any[]) => unknown} [path] Gives the places, from the result or from the callback's arguments.
 * @property {boolean} [callback] The last function among the arguments is called with the result.
 * @property {string} [name]
 */

/**
 * @typedef {object} Running A search that has not ended.
 * @property {number} id It joins the lines to their header.
 * @property {number} began
 * @property {Agent} [agent]
 * @property {PathscopeEvents} [events] A call that is recorded from outside has none.
 * @property {boolean} [isWaiting] The call has returned, and its result is to come.
 * @property {boolean} [hasEnded]
 *
 * @typedef {object} Track An agent's last report, and the last one that was written.
 * @property {number} frame
 * @property {number[]} [point]
 * @property {number} writtenFrame
 * @property {number[]} [writtenPoint]
 * @property {boolean} isIdle
 *
 * @typedef {object} Piece What waits to be written: a search's header, its events and perhaps its result, or other lines.
 * @property {number} id
 * @property {(string | object)[]} [lines] Positions and changes of the world, as JSON or as objects.
 * @property {object} [query] A header has these keys, and the text of the others.
 * @property {string} [otherKeys]
 * @property {PathscopeEvents} [events]
 * @property {number} [limit] For a search that has not ended, how many of its events to write.
 * @property {{path: unknown[] | null, status?: string, seconds: number, expanded?: number, dropped?: true}} [result]
 */

/**
 * JSON has no infinity or NaN, so they are written as text.
 * @type {(value: unknown) => string}
 */
const pathscopeJson = value => JSON.stringify(value, (_, item) =>
  (typeof item === 'bigint' || (typeof item === 'number' && !Number.isFinite(item)) ? String(item) : item));

/**
 * Copies a place, which may also be a typed array or an object with x, y and perhaps z.
 * @type {(place: Place) => Place}
 */
const pathscopePlace = place => {
  if (typeof place !== 'object' || place === null) return place;
  if (Array.isArray(place)) return place.length === 2 ? [place[0], place[1]] : place.slice();
  if (Symbol.iterator in place) return [...place];
  const {x, y, z} = /** @type {{x: number, y: number, z?: number}} */ (place);
  return z === undefined ? [x, y] : [x, y, z];
};

/** @type {(value: unknown) => value is string | number} */
const pathscopeIsId = value => typeof value === 'string' || Number.isFinite(value);

/** @type {(value: any) => number[] | undefined} Copies a point of the game's, if the value is one. */
const pathscopePoint = value => {
  if (typeof value !== 'object' || value === null) return undefined;
  let x, y, z;
  if (value.length === 2 || value.length === 3) {
    x = value[0];
    y = value[1];
    z = value.length === 3 ? value[2] : undefined;
  } else {
    ({x, y, z} = value);
  }
  if (!Number.isFinite(x) || !Number.isFinite(y)) return undefined;
  return Number.isFinite(z) ? [x, y, z] : [x, y];
};

/** @type {(a: number[], b: number[]) => number} */
const pathscopeDistance = (a, b) => Math.sqrt((a[0] - b[0]) ** 2 + (a[1] - b[1]) ** 2 + (a.length > 2 ? (a[2] - (b[2] ?? 0)) ** 2 : 0));

/** The events of one search, as numbers. It is reused. */
class PathscopeEvents {
  constructor() {
    // An event is its kind (0 expand, 1 open, 2 open with F) plus 4 times the number of its other keys among the
    // names, and its place. An opening adds the parent, G, H and any F. A place is x and y, or NaN and a name's number.
    this.numbers = new Float64Array(8);
    /** @type {unknown[]} */
    this.names = [];
    this.length = this.expanded = 0;
    // How many of the numbers, and of the events, have been formatted.
    this.formatted = this.formattedEvents = 0;
    this.text = '';
  }

  clear() {
    this.length = this.expanded = this.formatted = this.formattedEvents = this.names.length = 0;
    this.text = '';
  }

  /** The number of events, to which an opening with F adds a little more than one. */
  count() {
    return this.expanded + Math.floor((this.length - 3 * this.expanded) / 7);
  }

  /** @type {(size: number) => number} Makes room for an event, and returns where it begins. */
  reserve(size) {
    const at = this.length;
    if ((this.length = at + size) > this.numbers.length) this.grow();
    return at;
  }

  grow() {
    const larger = new Float64Array(4 * this.numbers.length);
    larger.set(this.numbers);
    this.numbers = larger;
  }

  /** @type {(place: Place, parent: Place | null | undefined, g: number, h?: number, f?: number, keys?: object) => void} */
  open(place, parent, g, h, f, keys) {
    const hasF = typeof f === 'number', at = this.reserve(hasF ? 8 : 7);
    this.numbers[at] = (hasF ? 2 : 1) + (keys ? 4 * this.names.push(keys) : 0);
    this.put(at + 1, place);
    this.put(at + 3, parent);
    this.numbers[at + 5] = g;
    this.numbers[at + 6] = h ?? 0;
    if (hasF) this.numbers[at + 7] = f;
  }

  /** @type {(place: Place, keys?: object) => void} */
  expand(place, keys) {
    const at = this.reserve(3);
    this.numbers[at] = keys ? 4 * this.names.push(keys) : 0;
    this.put(at + 1, place);
  }

  /** @type {(at: number, place: Place | null | undefined) => void} */
  put(at, place) {
    this.numbers[at] = NaN;
    this.numbers[at + 1] = this.names.push(place == null ? null : pathscopePlace(place));
  }

  /** @type {(id: number, limit: number) => boolean} Formats up to 500 more events, and says whether it has reached the limit. */
  formatSome(id, limit) {
    const {numbers, names} = this;
    const number = (/** @type {number} */ at) => (Number.isFinite(numbers[at]) ? numbers[at] : `"${numbers[at]}"`);
    const place = (/** @type {number} */ at) =>
      (Number.isNaN(numbers[at]) ? pathscopeJson(names[numbers[at + 1] - 1] ?? null) : `[${number(at)},${number(at + 1)}]`);
    let at = this.formatted;
    const lines = [], room = Math.min(500, limit - this.formattedEvents), end = `,"search":${id}}\n`;
    while (at < this.length && lines.length < room) {
      const kind = numbers[at] & 3, keys = numbers[at] >> 2;
      let line = kind === 0 ? `{"expand":${place(at + 1)}` :
        `{"open":${place(at + 1)},"parent":${place(at + 3)},"g":${number(at + 5)},"h":${number(at + 6)}`;
      if (kind === 2) line += `,"f":${number(at + 7)}`;
      if (keys > 0) line += `,${pathscopeJson(names[keys - 1]).slice(1, -1)}`;
      lines.push(line + end);
      at += kind === 0 ? 3 : 6 + kind;
    }
    this.text += lines.join('');
    this.formatted = at;
    this.formattedEvents += lines.length;
    return at === this.length || this.formattedEvents >= limit;
  }
}

/** Counts frames, and picks the positions that are worth writing. */
class PathscopeAgents {
  /** @param {(line: object) => void} writeLine */
  constructor(writeLine) {
    this.writeLine = writeLine;
    /** @type {Map<Agent, Track>} */
    this.tracks = new Map();
    this.mostTracks = 1024;
    /** @type {Map<Agent | undefined, number>} The frame since which each agent has waited for a path. */
    this.waitingSince = new Map();
    /** @type {number | undefined} From the first report on, this rises whenever an agent is reported again. */
    this.countedFrame = undefined;
  }

  /** @type {(agent: Agent, frame: number) => Track} */
  add(agent, frame) {
    if (!pathscopeIsId(agent)) throw new Error('An agent is a number or text, such as unit.id.');
    if (this.tracks.size >= this.mostTracks) {
      for (const [old, track] of this.tracks) if (!(Math.abs(frame - track.frame) <= 60)) this.tracks.delete(old);
      this.mostTracks = Math.max(1024, 2 * this.tracks.size);
    }
    const track = {frame, point: undefined, writtenFrame: -Infinity, writtenPoint: undefined, isIdle: false};
    this.tracks.set(agent, track);
    return track;
  }

  /** @type {(agent: Agent, gameFrame: number | undefined) => number} */
  frameOfReport(agent, gameFrame) {
    this.countedFrame ??= 0;
    if (gameFrame !== undefined) return gameFrame;
    const track = this.tracks.get(agent);
    return track?.point && track.frame === this.countedFrame ? ++this.countedFrame : this.countedFrame;
  }

  /**
   * Writes a position that is new, a step from the last one written, or 60 frames later than it.
   * @type {(agent: Agent, frame: number, point: number[], step: number) => void}
   */
  move(agent, frame, point, step) {
    const track = this.tracks.get(agent) ?? this.add(agent, frame), {writtenPoint, writtenFrame} = track;
    const hasMoved = !writtenPoint || pathscopeDistance(point, writtenPoint) >= step;
    if (hasMoved || Math.abs(frame - writtenFrame) >= 60) {
      // It stood, if it kept under a tenth of a step a frame. Without that line, it would seem to have crept here.
      if (hasMoved && writtenPoint && track.point && frame > track.frame && frame - track.frame < 60 &&
          pathscopeDistance(track.point, writtenPoint) < 0.1 * step * (track.frame - writtenFrame))
        this.writeLine({frame: track.frame, agent, at: track.point});
      this.writeLine({frame, agent, at: point});
      track.writtenFrame = frame;
      track.writtenPoint = point;
    }
    track.frame = frame;
    track.point = point;
    // An agent that has waited this long for a path is idle.
    if (this.waitingSince.size > 0 && frame - (this.waitingSince.get(agent) ?? frame) >= 60) {
      this.waitingSince.delete(agent);
      this.rest(agent, frame);
    }
  }

  /** @type {(agent: Agent, frame: number, point: number[]) => void} Takes a report, and writes nothing. */
  note(agent, frame, point) {
    Object.assign(this.tracks.get(agent) ?? this.add(agent, frame), {frame, point});
  }

  /** @type {(agent: Agent, frame: number) => void} */
  rest(agent, frame) {
    const track = this.tracks.get(agent) ?? this.add(agent, frame);
    if (!track.isIdle) this.writeLine({frame, agent, idle: true});
    track.isIdle = true;
  }

  /** @type {(agent: Agent, frame: number) => void} */
  ask(agent, frame) {
    const track = this.tracks.get(agent);
    if (track) track.isIdle = false;
    // Of this many, most are gone.
    if (this.waitingSince.size >= 10000) this.waitingSince.clear();
    if (!this.waitingSince.has(agent)) this.waitingSince.set(agent, frame);
  }
}

/** @type {Set<PathscopeRecorder>} The recorders that would lose something if the program ended now. */
const pathscopeBusyRecorders = new Set();

class PathscopeRecorder {
  /**
   * @param {(text: string) => void} write It is given whole lines, and must write them before it returns to survive a crash.
   * @param {Settings} [settings]
   */
  constructor(write, {summary = false, slowSeconds = 0.002, sampleEvery = 100,
                      writeLater = false, maxQueuedEvents = 500000, maxQueuedSearches = 10000,
                      tileSize, plane, graphStep = 0.2, warn = message => console.warn(message)} = {}) {
    this.write = write;
    this.settings = {summary, slowSeconds, sampleEvery, writeLater, maxQueuedEvents, maxQueuedSearches, plane, graphStep, warn,
                     tileSize: tileSize === undefined ? undefined : [tileSize, tileSize].flat()};
    /** @type {number | undefined} The game's frame number. Until you set it, frames are counted from the positions. */
    this.frame = undefined;
    /** @type {Agent | undefined} Who asks for the next search. That search clears it. */
    this.agent = undefined;
    /** @type {((point: number[]) => number[]) | undefined} An adapter's way from its library's coordinates to the map's. */
    this.adaptPosition = undefined;
    this.agents = new PathscopeAgents(line => this.writeLine(line));
    /** @type {Set<string>} */
    this.warnings = new Set();
    /** @type {'map' | 'graph' | undefined} */
    this.worldKind = undefined;
    /** @type {readonly number[]} */
    this.offset = [0, 0];
    this.cellSize = 1;
    // When the last search ended, unless a position has come since.
    this.quietSince = Infinity;
    this.hasHeader = this.hasWriteFailed = false;
    // These hold the keys of a header as text. The world's are written only once.
    this.rules = this.world = this.unwrittenWorld = '';
    this.edges = this.edgesInFile = '[]';
    this.hasUnits = false;
    // It rises with every change of the map, the graph or the edges.
    this.worldVersion = 0;
    /** @type {Map<string, number>} The latest edit of each cell. */
    this.editedCosts = new Map();
    /** @type {Map<string, number>} */
    this.unwrittenEdits = new Map();
    /** @type {Set<Running>} */
    this.running = new Set();
    /** @type {number[]} */
    this.freeIds = [];
    /** @type {Piece[]} */
    this.queue = [];
    this.lastId = this.queuedHeaders = this.lastSweep = this.lastFlush = 0;
    /** @type {PathscopeEvents[]} */
    this.spareEvents = [];
    this.spareNumbers = this.queuedEvents = this.droppedSearches = this.endedSearches = 0;
    this.isFlushPlanned = false;
    // What a search reports after its end goes here.
    this.unread = new PathscopeEvents();
  }

  /**
   * The whole map is written after each call, so prefer edit() for a few cells. The audit works out the rules that
   * are left out. Without a map or a graph, the events are the world.
   * @param {Rows} rows
   * @param {Rules} [rules]
   */
  setMap(rows, rules) {
    this.setWorld('map', `,"map":${JSON.stringify(rows.map(row => (typeof row === 'string' ? row : Array.from(row, Number))))}`);
    this.setRules(rules);
  }

  /** @type {PathscopeRecorder['setMap']} The same as setMap, which declares only the rules that it is given. */
  setMapWithoutRules(rows, layout) {
    this.setMap(rows, layout);
  }

  /**
   * From now on, ids take the place of cells.
   * @param {Graph} graph
   * @param {Pick<Rules, 'edges' | 'algorithm' | 'weight' | 'stop'>} [rules]
   */
  setGraph(graph, rules) {
    const edges = graph.edges.map(([from, to, cost]) => (cost == null ? [from, to] : [from, to, cost]));
    const world = `,"graph":${pathscopeJson({...graph, edges})}`;
    if (world !== this.world) this.setWorld('graph', world);
    this.setRules(rules);
  }

  /**
   * Replaces the thin walls, one-way steps and links, and keeps the map.
   * @param {readonly Edge[]} edges
   */
  setEdges(edges) {
    const text = pathscopeJson(edges);
    if (text !== this.edges) this.worldVersion++;
    this.edges = text;
  }

  /**
   * Replaces the rules and the edges, and keeps the map.
   * @param {Rules} [rules]
   */
  setRules(rules) {
    const {edges, ...others} = rules ?? {};
    // Units hold until they are replaced.
    const units = this.hasUnits ? {cell_size: 1, world_origin: [0, 0]} : {};
    if (others.cell_size || others.world_origin) this.hasUnits = true;
    this.rules = pathscopeJson({...units, ...others}).slice(1, -1).replace(/^./, ',$&');
    this.setEdges(edges ?? []);
    this.offset = others.offset ?? [0, 0];
    this.cellSize = Math.min(...[others.cell_size ?? 1].flat());
  }

  /**
   * @private
   * @param {'map' | 'graph'} kind
   * @param {string} keys
   */
  setWorld(kind, keys) {
    if (keys !== this.world || this.editedCosts.size > 0) this.worldVersion++;
    this.worldKind = kind;
    this.world = this.unwrittenWorld = keys;
    this.editedCosts.clear();
    this.unwrittenEdits.clear();
  }

  /**
   * Changes one cell from now on.
   * @param {Point} cell A column and a row, even with a cell_size.
   * @param {number} cost 0 is a wall.
   */
  edit(cell, cost) {
    if (this.worldKind !== 'map') throw new Error('Call setMap before edit.');
    const [x, y] = /** @type {number[]} */ (pathscopePlace(/** @type {Place} */ (cell))), key = `${x},${y}`;
    if (this.editedCosts.get(key) === Number(cost)) return;
    this.editedCosts.set(key, Number(cost));
    this.unwrittenEdits.set(key, Number(cost));
    this.worldVersion++;
    if (this.agents.countedFrame !== undefined) this.writeWorld();
  }

  /**
   * Returns a function that does just what yours does, and records its query, its path and its time. The start and the
   * goal are the two points among the arguments, or the four numbers, or on a graph the two ids. The result is an array
   * of places or null, or a promise of that. Time spent waiting for a promise or a callback is not counted.
   * @template {(...args: any[]) => unknown} F
   * @param {F} find
   * @param {WrapOptions<F>} [options]
   * @returns {F}
   */
  wrap(find, {query, agent, path, callback = false, name = ''} = {}) {
    let isInside = false, hasGivenPath = false;
    /** @type {(call: Running, worldVersion: number, results: unknown[], seconds: number) => void} */
    const finish = (call, worldVersion, results, seconds) => {
      if (call.hasEnded) return;
      try {
        // Nothing tells which of the two maps the search saw.
        if (worldVersion !== this.worldVersion) throw new Error('A search is not judged if the map changes before it answers.');
        const places = path ? path(...results) : results[0];
        // A callback of (error, path) is given null when all is well.
        if (!path && !hasGivenPath && (places === undefined || (places === null && results.length > 1))) {
          throw new Error('The wrapped function has given no path yet, and is not judged until it does. If it stores its path, ' +
            'wrap one that returns it. Otherwise give wrap() {callback: true} or {path: (...results) => places}.');
        }
        this.endCall(call, places, seconds);
        hasGivenPath ||= Array.isArray(places) && places.length > 0;
      } catch (error) {
        this.complain(error);
        this.endCall(call, null, seconds, 'canceled');
      }
    };
    /** @type {(call: Running, error: any, seconds: number) => void} Many games throw to say that there is no path. */
    const fail = (call, error, seconds) => this.endCall(call, null, seconds, error?.name === 'AbortError' ? 'canceled' : 'threw');

    /** @type {(target: F, self: unknown, args: any[]) => unknown} */
    const apply = (target, self, args) => {
      // The calls that a recursive search makes of itself are a part of the outer one.
      if (isInside) return target.apply(self, args);
      const asker = this.takeAgent(), callbackAt = callback ? args.map(item => typeof item).lastIndexOf('function') : -1;
      /** @type {Running} */
      let call;
      try {
        if (callback && callbackAt < 0) throw new Error('The wrapped function was given no callback.');
        const given = /** @type {Parameters<F>} */ (args), ends = query ? query.apply(self, given) : this.queryAmong(args);
        call = this.beginCall(ends[0], ends[1], agent?.apply(self, given) ?? asker, name);
      } catch (error) {
        this.complain(error);
        return target.apply(self, args);
      }
      const {worldVersion} = this;
      let seconds = NaN;
      const stopClock = () => {
        if (Number.isNaN(seconds)) {
          seconds = (performance.now() - call.began) / 1000;
          isInside = false;
        }
        return seconds;
      };
      if (callback) {
        const deliver = args[callbackAt];
        args[callbackAt] = /** @this {unknown} */ function (/** @type {unknown[]} */ ...results) {
          finish(call, worldVersion, results, stopClock());
          return deliver.apply(this, results);
        };
      }
      let result;
      isInside = true;
      try {
        result = target.apply(self, args);
      } catch (error) {
        fail(call, error, stopClock());
        throw error;
      }
      stopClock();
      call.isWaiting = true;
      if (callback) return result;
      if (!(result instanceof Promise)) {
        finish(call, worldVersion, [result], seconds);
        return result;
      }
      // The game gets a promise that no handler has touched, so that a rejection which it ignores is still reported.
      const observed = result.then(value => {
        finish(call, worldVersion, [value], seconds);
        return value;
      }, error => {
        fail(call, error, seconds);
        throw error;
      });
      for (const key of Object.keys(result)) Reflect.set(observed, key, Reflect.get(result, key));
      return observed;
    };
    return new Proxy(find, {apply});
  }

  /**
   * Says where an agent is. Call it for each agent in each frame: little is written of one that stands.
   * @param {Agent} agent
   * @param {Point | number} point A point, or its x.
   * @param {number} [y]
   * @param {number} [z]
   */
  position(agent, point, y, z) {
    try {
      let at = pathscopePoint(typeof point === 'number' ? {x: point, y, z} : point);
      if (!at) throw new Error('A position is [x, y], {x, y} or two finite numbers.');
      at = this.onPlane(at);
      const {agents, settings: {tileSize, graphStep}} = this, counted = agents.countedFrame;
      const frame = agents.frameOfReport(agent, this.frame);
      if (tileSize) at = [at[0] / tileSize[0] + this.offset[0], at[1] / tileSize[1] + this.offset[1]];
      if (this.adaptPosition) at = this.adaptPosition(at);
      this.quietSince = Infinity;
      // An adapter may learn of the world only from the first search.
      if (!this.worldKind && !this.hasHeader) return agents.note(agent, frame, at);
      if (counted === undefined || this.unwrittenWorld) this.writeWorld();
      agents.move(agent, frame, at, this.worldKind === 'graph' ? graphStep : 0.2 * this.cellSize);
    } catch (error) {
      this.complain(error);
    }
  }

  /**
   * Says that an agent has stopped following its path on purpose, until its next search.
   * @param {Agent} agent
   */
  idle(agent) {
    try {
      if (this.hasHeader) this.agents.rest(agent, this.currentFrame() ?? 0);
    } catch (error) {
      this.complain(error);
    }
  }

  /**
   * For adapters: begins a search that has no events. It throws if it cannot read the places or the agent.
   * @param {unknown} start
   * @param {unknown} goal
   * @param {Agent} [agent]
   * @returns {Running}
   */
  beginCall(start, goal, agent, name = '') {
    const from = this.placeOf(start), to = this.placeOf(goal);
    if (from === undefined || to === undefined) throw new Error('A start or a goal is [x, y], {x, y} or the id of a node.');
    if (agent != null && !pathscopeIsId(agent)) throw new Error('An agent is a number or text, such as unit.id.');
    const call = {id: 0, began: 0, agent: undefined, events: undefined, isWaiting: false, hasEnded: false};
    this.start(call, {name: name || undefined, agent: agent ?? undefined, start: from, goal: to});
    return call;
  }

  /**
   * For adapters: copies the path and ends the search. It throws, and ends nothing, if it cannot read the path.
   * @param {Running} call
   * @param {unknown} places
   * @param {number} seconds
   * @param {string} [status]
   * @param {number} [expanded]
   */
  endCall(call, places, seconds, status, expanded) {
    if (call.hasEnded) return;
    const path = Array.isArray(places) ? places.map(place => this.placeOf(place)) : null;
    if (path ? path.includes(undefined) : places != null && places !== false)
      throw new Error('A path is an array of [x, y], {x, y} or ids, or null. Give wrap() {path: result => places}.');
    call.hasEnded = true;
    this.end(call, {path, status, seconds, expanded});
  }

  /** For adapters: returns who asks, and clears it. */
  takeAgent() {
    const {agent} = this;
    this.agent = undefined;
    return agent;
  }

  /**
   * For adapters: tells the user of an error in recording, once, in place of throwing it into the game.
   * @param {unknown} error
   */
  complain(error) {
    const message = `pathscope left something out of the trace. ${error instanceof Error ? error.message : error}`;
    if (this.warnings.has(message) || this.warnings.size >= 20) return;
    this.warnings.add(message);
    this.settings.warn(message);
  }

  /**
   * Records a search of your own with its events, from which the audit can name a bug.
   * @param {Place} start
   * @param {Place | null} goal
   * @param {string} [name]
   * @param {string | number} [agent] Who asked.
   * @param {{goals?: readonly Place[], goal_radius?: number}} [query] It may end at any of the goals, or this near to one.
   * @returns {Search}
   */
  begin(start, goal, name = '', agent = this.takeAgent(), {goals, goal_radius} = {}) {
    let buffer = this.spareEvents.pop() ?? new PathscopeEvents();
    this.spareNumbers = Math.max(0, this.spareNumbers - buffer.numbers.length);
    const search = {id: 0, began: 0, agent, events: buffer};
    this.start(search, {
      name: name || undefined, agent, start: pathscopePlace(start), goal: goal === null ? undefined : pathscopePlace(goal),
      goals: goals?.map(pathscopePlace), goal_radius,
    });
    /** @type {{state?: string | number, point?: Place} | undefined} */
    let keys;
    const {isArray} = Array;
    return {
      // The usual calls are kept short, so that the engine inlines them and makes no arrays for their cells.
      open: (place, parent, g, h, f, heading) => {
        if (f !== undefined || heading || keys || !isArray(place) || place.length !== 2 || (parent != null && !isArray(parent))) {
          buffer.open(place, parent, g, h, f, heading ? {...keys, heading} : keys);
          if (keys?.point) keys = keys.state === undefined ? undefined : {state: keys.state};
          return;
        }
        const at = buffer.reserve(7), {numbers} = buffer;
        numbers[at] = 1;
        numbers[at + 1] = place[0];
        numbers[at + 2] = place[1];
        numbers[at + 3] = parent ? /** @type {number[]} */ (parent)[0] : NaN;
        numbers[at + 4] = parent ? /** @type {number[]} */ (parent)[1] : 0;
        numbers[at + 5] = g;
        numbers[at + 6] = h ?? 0;
      },
      expand: (place, heading) => {
        if ((++buffer.expanded & 63) === 0) this.sweep();
        // cells.forEach(search.expand) passes an index as the heading.
        if (typeof heading === 'string') return buffer.expand(place, {...keys, heading});
        if (keys || !isArray(place) || place.length !== 2) return buffer.expand(place, keys);
        const at = buffer.reserve(3), {numbers} = buffer;
        numbers[at] = 0;
        numbers[at + 1] = place[0];
        numbers[at + 2] = place[1];
      },
      setState: state => { keys = {...keys, state}; },
      setPoint: point => { keys = {...keys, point: pathscopePlace(point)}; },
      path: (places, status) => {
        const seconds = (performance.now() - search.began) / 1000;
        if (buffer === this.unread) return;
        buffer = this.unread;
        buffer.clear();
        this.end(search, {path: places ? [...places].map(pathscopePlace) : null, status, seconds});
      },
    };
  }

  /**
   * Writes what is queued, or as much as fits in the time.
   * @returns {boolean} Whether the queue is empty.
   */
  flush(milliseconds = Infinity) {
    const deadline = (this.lastFlush = performance.now()) + milliseconds;
    let text = '';
    while (this.queue.length > 0) {
      const piece = this.queue[0];
      if (piece.events?.formatSome(piece.id, piece.limit ?? Infinity) ?? true) {
        this.queue.shift();
        text += this.takeText(piece);
      }
      if (text.length > 65536) {
        this.writeText(text);
        text = '';
      }
      if (performance.now() >= deadline) break;
    }
    if (text) this.writeText(text);
    if (this.queue.length === 0 && this.running.size === 0) pathscopeBusyRecorders.delete(this);
    return this.queue.length === 0;
  }

  /** Also writes the events of searches that have not ended. The program's exit calls it. */
  flushRunningSearches() {
    for (const {id, events} of this.running) if (events) this.queue.push({id, events, limit: 2000000});
    this.flush();
  }

  /**
   * @private
   * @param {unknown[]} args
   * @returns {unknown[]} The start and the goal.
   */
  queryAmong(args) {
    const points = args.filter(item => typeof item === 'object' && this.placeOf(item) !== undefined);
    if (points.length === 2) return points;
    const numbers = args.filter(item => typeof item === 'number');
    if (points.length === 0 && numbers.length === 4) return [[numbers[0], numbers[1]], [numbers[2], numbers[3]]];
    if (points.length === 1 && numbers.length === 2)
      return args.indexOf(points[0]) < args.indexOf(numbers[0]) ? [points[0], numbers] : [numbers, points[0]];
    const ids = args.filter(pathscopeIsId);
    if (points.length === 0 && ids.length === 2 && this.worldKind === 'graph') return ids;
    throw new Error('It cannot tell which arguments are the start and the goal. Give wrap() {query: (...args) => [start, goal]}.');
  }

  /**
   * @private
   * @param {any} value
   * @returns {Place | undefined}
   */
  placeOf(value) {
    if (this.worldKind !== 'map' && pathscopeIsId(value)) return value;
    if (this.worldKind === 'graph' && pathscopeIsId(value?.id)) return value.id;
    const point = pathscopePoint(value);
    return point && this.onPlane(point);
  }

  /**
   * @private
   * @param {number[]} point
   */
  onPlane(point) {
    const {plane} = this.settings;
    if (point.length === 2 || (!plane && this.worldKind !== 'map')) return point;
    if (!plane && point[2] !== 0) throw new Error('A point has three numbers, and the map two. Set {plane: "xz"} or {plane: "xy"}.');
    return [point[0], point[plane === 'xz' ? 2 : 1]];
  }

  /** @private */
  currentFrame() {
    return this.frame ?? this.agents.countedFrame;
  }

  /**
   * Writes a new map and the edits at once, for the positions that follow.
   * @private
   */
  writeWorld() {
    const frame = `"frame":${pathscopeJson(this.currentFrame())}`;
    if (this.unwrittenWorld) this.writeLine(`{"pathscope_trace":3,${frame}${this.takeWorldKeys()}}`);
    if (this.unwrittenEdits.size > 0) this.writeLine(`{${frame}${this.takeEdits()}}`);
  }

  /**
   * The keys of a header that tell the rules, and what has changed in the world.
   * @private
   */
  takeWorldKeys() {
    const keys = (this.hasHeader ? '' : ',"new_run":true') + this.rules + this.unwrittenWorld +
      (this.edges === this.edgesInFile ? '' : `,"edges":${this.edges}`) + this.takeEdits();
    this.hasHeader = true;
    this.unwrittenWorld = '';
    this.edgesInFile = this.edges;
    return keys;
  }

  /** @private */
  takeEdits() {
    if (this.unwrittenEdits.size === 0) return '';
    const edits = Array.from(this.unwrittenEdits, ([cell, cost]) => `[${cell},${JSON.stringify(cost)}]`);
    this.unwrittenEdits.clear();
    return `,"edits":[${edits}]`;
  }

  /**
   * @private
   * @param {string | object} line
   */
  writeLine(line) {
    const lines = this.queue[this.queue.length - 1]?.lines;
    if (lines && lines.length < 500) {
      lines.push(line);
    } else {
      this.sweep();
      this.enqueue({id: 0, lines: [line]});
    }
  }

  /**
   * @private
   * @param {string} text
   */
  writeText(text) {
    try {
      if (!this.hasWriteFailed) this.write(text);
    } catch (error) {
      this.hasWriteFailed = true;
      this.complain(`Writing failed, so the recording has ended: ${error}`);
    }
  }

  /**
   * @private
   * @param {Running} search
   * @param {{agent?: Agent, frame?: number, [key: string]: unknown}} query
   */
  start(search, query) {
    const now = performance.now(), {agents} = this;
    if (this.queuedHeaders >= Math.max(1, this.settings.maxQueuedSearches)) {
      // One of the headers that wait will count it.
      this.droppedSearches++;
    } else {
      this.sweep(now);
      // While no agent is reported, a pause between searches is the only sign of a new frame.
      if (agents.countedFrame !== undefined && now - this.quietSince > 5) agents.countedFrame++;
      this.quietSince = Infinity;
      query.frame = this.currentFrame();
      if (query.agent !== undefined) agents.ask(search.agent = query.agent, query.frame ?? 0);
      search.id = this.freeIds.pop() ?? ++this.lastId;
      this.running.add(search);
      this.queuedHeaders++;
      this.enqueue({id: search.id, query, otherKeys: this.takeWorldKeys()});
    }
    search.began = performance.now();
  }

  /**
   * @private
   * @param {Running} search
   * @param {NonNullable<Piece['result']>} result
   */
  end(search, result) {
    const {id, events} = search;
    if (id === 0) return events && this.recycle(events);
    this.running.delete(search);
    this.freeIds.push(id);
    this.agents.waitingSince.delete(search.agent);
    this.enqueue({id, events: events && this.keptEvents(events, result), result});
    if (this.frame === undefined && this.agents.countedFrame !== undefined) this.quietSince = performance.now();
  }

  /**
   * Returns the events if they are to be written, and otherwise notes their count in the result.
   * @private
   * @param {PathscopeEvents} events
   * @param {NonNullable<Piece['result']>} result
   */
  keptEvents(events, result) {
    const {summary, slowSeconds, sampleEvery, maxQueuedEvents} = this.settings;
    const isSampled = this.endedSearches++ % sampleEvery === 0;
    const isWanted = !summary || isSampled || !result.path?.length || result.seconds > slowSeconds;
    // A search that is over the limit by itself is kept if no other events wait.
    const isBehind = this.queuedEvents > 0 && this.queuedEvents + events.count() > maxQueuedEvents;
    // Once some events are in the file, the rest must follow.
    if ((isWanted && !isBehind) || events.formatted > 0) {
      this.queuedEvents += events.count();
      return events;
    }
    if (isWanted) result.dropped = true;
    result.expanded = events.expanded;
    this.recycle(events);
    return undefined;
  }

  /**
   * Writes the events of searches that have run for a second, whether they hang or their caller has thrown. No timer
   * runs during a hang, so it writes the queue too if that has waited as long. After a minute a search is left alone.
   * @private
   */
  sweep(now = performance.now()) {
    if (now - this.lastSweep < 250) return;
    this.lastSweep = now;
    let isOverdue = this.isFlushPlanned && now - this.lastFlush > 1000;
    for (const search of this.running) {
      const {id, events, began} = search;
      if (now - began > 60000) {
        this.cancelIfWaiting(search);
        this.running.delete(search);
      }
      if (now - began < 1000 || !events || events.formatted === events.length) continue;
      this.queue.push({id, events, limit: 100000});
      isOverdue = true;
    }
    if (isOverdue) this.flush();
  }

  /**
   * A callback that is never called is no hang.
   * @param {Running} search
   */
  cancelIfWaiting(search) {
    if (search.isWaiting) this.endCall(search, null, 0, 'canceled');
  }

  /**
   * @private
   * @param {Piece} piece
   */
  enqueue(piece) {
    pathscopeBusyRecorders.add(this);
    this.queue.push(piece);
    if (this.settings.writeLater) this.planFlush();
    else this.flush();
  }

  /** @private */
  planFlush() {
    if (this.isFlushPlanned) return;
    this.isFlushPlanned = true;
    this.lastFlush = performance.now();
    setTimeout(() => {
      this.isFlushPlanned = false;
      if (!this.flush(2)) this.planFlush();
    });
  }

  /**
   * @private
   * @param {PathscopeEvents} events
   */
  recycle(events) {
    if (this.spareNumbers > 16 * this.settings.maxQueuedEvents) return;
    events.clear();
    this.spareNumbers += events.numbers.length;
    this.spareEvents.push(events);
  }

  /**
   * @private
   * @param {Piece} piece Its events have been formatted.
   */
  takeText({id, lines, query, otherKeys, events, result}) {
    if (lines) return lines.map(line => `${typeof line === 'string' ? line : JSON.stringify(line)}\n`).join('');
    if (query) {
      const dropped = this.droppedSearches > 0 ? `"dropped_searches":${this.droppedSearches},` : '';
      this.droppedSearches = 0;
      this.queuedHeaders--;
      return `{"pathscope_trace":3,${dropped}${pathscopeJson(query).slice(1, -1)}${otherKeys},"search":${id}}\n`;
    }
    const text = (events?.text ?? '') + (result ? `${JSON.stringify({...result, search: id})}\n` : '');
    if (events) events.text = '';
    if (events && result) {
      this.queuedEvents -= events.count();
      this.recycle(events);
    }
    return text;
  }
}

/**
 * Answers the queries of `pathscope check`, in Node.js. The function returns the cells from the start to the goal, or
 * null, or a promise of that. It may also tell `search` of its events, from which more bugs can be named.
 * @param {(map: string[], start: number[], goal: number[], search: Pick<Search, 'open' | 'expand'>) => unknown} find
 * @returns {Promise<void>}
 */
async function answerCheck(find) {
  let unread = '', unwritten = '';
  const flush = () => {
    process.stdout.write(unwritten);
    unwritten = '';
  };
  const print = (/** @type {object} */ line) => {
    if ((unwritten += `${pathscopeJson(line)}\n`).length > 65536) flush();
  };
  /** @type {Pick<Search, 'open' | 'expand'>} */
  const search = {
    open: (place, parent, g, h = 0, f) => print({open: pathscopePlace(place), parent: parent ? pathscopePlace(parent) : null, g, h, f}),
    expand: place => print({expand: pathscopePlace(place)}),
  };
  for await (const chunk of process.stdin.setEncoding('utf8')) {
    const lines = (unread + chunk).split('\n');
    unread = lines.pop() ?? '';
    for (const line of lines.filter(text => text.trim())) {
      const {map, start, goal} = JSON.parse(line);
      try {
        const cells = await find(map, start, goal, search);
        const path = Array.isArray(cells) ? cells.map(cell => pathscopePoint(cell)?.slice(0, 2)) : null;
        if (path ? path.includes(undefined) : cells) throw new TypeError('answerCheck needs an array of [x, y] or {x, y}, or null.');
        print({path});
      } finally {
        // The function's own output may have left a line open.
        unwritten = `\n${unwritten}`;
        flush();
      }
    }
  }
}

{
  const flushAll = () => pathscopeBusyRecorders.forEach(recorder => recorder.flushRunningSearches());
  const endAll = () => {
    for (const recorder of pathscopeBusyRecorders) for (const search of recorder.running) recorder.cancelIfWaiting(search);
    flushAll();
  };
  const page = /** @type {{addEventListener?: (type: string, listener: () => void) => void}} */ (globalThis);
  for (const type of ['error', 'unhandledrejection']) page.addEventListener?.(type, flushAll);
  page.addEventListener?.('pagehide', endAll);
  if (typeof process !== 'undefined') process.on?.('exit', endAll);
}

if (typeof module !== 'undefined') module.exports = {PathscopeRecorder, answerCheck};
else Object.assign(globalThis, {PathscopeRecorder, answerCheck});
