// Writes your own search as a trace for pathscope, in Node.js or a browser.
//
//     const recorder = new PathscopeRecorder(text => fs.appendFileSync('searches.jsonl', text), {writeLater: true, summary: true});
//     recorder.setMap(rows, {moves: 8, corner_cutting: 'never', costs: [1, Math.SQRT2]});
//
//     recorder.frame = frame;            // in each frame
//     recorder.edit(door, 0);            // when a cell changes
//
//     const search = recorder.begin(start, goal, 'patrol', unit.id);
//     search.open(cell, parent, g, h);   // whenever a cell gets a G; the start's parent is null
//     search.expand(cell);               // for each cell taken
//     search.path(cells);                // from start to goal, or null
//
// When the process exits or the page closes, what is queued is written, and so are searches that have not ended.

/**
 * @typedef {readonly number[] | string | number} Place Two or three numbers, such as a cell's [x, y], or an id.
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
 * @typedef {object} Running A search that has not ended.
 * @property {number} id It joins the lines to their header.
 * @property {number} began
 * @property {PathscopeEvents} events
 *
 * @typedef {object} Piece A part of a search that waits to be written: its header, or events and perhaps its result.
 * @property {number} id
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

/** @type {Set<PathscopeRecorder>} The recorders that would lose something if the program ended now. */
const pathscopeBusyRecorders = new Set();

class PathscopeRecorder {
  /**
   * @param {(text: string) => void} write It is given whole lines, and must write them before it returns to survive a crash.
   * @param {Settings} [settings]
   */
  constructor(write, {summary = false, slowSeconds = 0.002, sampleEvery = 100,
                      writeLater = false, maxQueuedEvents = 500000, maxQueuedSearches = 10000} = {}) {
    this.write = write;
    this.settings = {summary, slowSeconds, sampleEvery, writeLater, maxQueuedEvents, maxQueuedSearches};
    /** @type {number | undefined} The game's frame number, for the searches that begin from now on. */
    this.frame = undefined;
    // These hold the keys of a header as text. The world's are written only once.
    this.rules = this.world = this.unwrittenWorld = '';
    this.edges = this.edgesInFile = '[]';
    this.hasUnits = false;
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
    this.setWorld(`,"map":${JSON.stringify(rows.map(row => (typeof row === 'string' ? row : Array.from(row, Number))))}`);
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
    if (world !== this.world) this.setWorld(world);
    this.setRules(rules);
  }

  /**
   * Replaces the thin walls, one-way steps and links, and keeps the map.
   * @param {readonly Edge[]} edges
   */
  setEdges(edges) {
    this.edges = pathscopeJson(edges);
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
  }

  /**
   * @private
   * @param {string} keys
   */
  setWorld(keys) {
    this.world = this.unwrittenWorld = keys;
    this.editedCosts.clear();
    this.unwrittenEdits.clear();
  }

  /**
   * Changes one cell for the searches that begin from now on.
   * @param {readonly number[]} cell
   * @param {number} cost 0 is a wall.
   */
  edit([x, y], cost) {
    if (!this.world.startsWith(',"map"')) throw new Error('Call setMap before edit.');
    const cell = `${x},${y}`;
    if (this.editedCosts.get(cell) === Number(cost)) return;
    this.editedCosts.set(cell, Number(cost));
    this.unwrittenEdits.set(cell, Number(cost));
  }

  /**
   * @param {Place} start
   * @param {Place | null} goal
   * @param {string} [name]
   * @param {string | number} [agent] Who asked.
   * @param {{goals?: readonly Place[], goal_radius?: number}} [query] It may end at any of the goals, or this near to one.
   * @returns {Search}
   */
  begin(start, goal, name = '', agent = undefined, {goals, goal_radius} = {}) {
    let buffer = this.spareEvents.pop() ?? new PathscopeEvents();
    this.spareNumbers = Math.max(0, this.spareNumbers - buffer.numbers.length);
    const search = {id: 0, began: 0, events: buffer};
    if (this.queuedHeaders >= Math.max(1, this.settings.maxQueuedSearches)) {
      // One of the headers that wait will count it.
      this.droppedSearches++;
    } else {
      this.start(search, {
        new_run: this.lastId === 0 || undefined, name: name || undefined, frame: this.frame, agent, start: pathscopePlace(start),
        goal: goal === null ? undefined : pathscopePlace(goal), goals: goals?.map(pathscopePlace), goal_radius,
      });
    }
    /** @type {{state?: string | number, point?: Place} | undefined} */
    let keys;
    const {isArray} = Array;
    search.began = performance.now();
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
        this.write(text);
        text = '';
      }
      if (performance.now() >= deadline) break;
    }
    if (text) this.write(text);
    if (this.queue.length === 0 && this.running.size === 0) pathscopeBusyRecorders.delete(this);
    return this.queue.length === 0;
  }

  /** Also writes the events of searches that have not ended. The program's exit calls it. */
  flushRunningSearches() {
    for (const {id, events} of this.running) this.queue.push({id, events, limit: 2000000});
    this.flush();
  }

  /**
   * @private
   * @param {Running} search
   * @param {object} query
   */
  start(search, query) {
    this.sweep();
    let otherKeys = this.rules + this.unwrittenWorld + (this.edges === this.edgesInFile ? '' : `,"edges":${this.edges}`);
    if (this.unwrittenEdits.size > 0) {
      otherKeys += `,"edits":[${Array.from(this.unwrittenEdits, ([cell, cost]) => `[${cell},${JSON.stringify(cost)}]`)}]`;
      this.unwrittenEdits.clear();
    }
    this.unwrittenWorld = '';
    this.edgesInFile = this.edges;
    search.id = this.freeIds.pop() ?? ++this.lastId;
    this.running.add(search);
    this.queuedHeaders++;
    this.enqueue({id: search.id, query, otherKeys});
  }

  /**
   * @private
   * @param {Running} search
   * @param {NonNullable<Piece['result']>} result
   */
  end(search, result) {
    const {id, events} = search;
    if (id === 0) return this.recycle(events);
    this.running.delete(search);
    this.freeIds.push(id);
    const {summary, slowSeconds, sampleEvery, maxQueuedEvents} = this.settings;
    const isSampled = this.endedSearches++ % sampleEvery === 0;
    const isWanted = !summary || isSampled || !result.path?.length || result.seconds > slowSeconds;
    // A search that is over the limit by itself is kept if no other events wait.
    const isBehind = this.queuedEvents > 0 && this.queuedEvents + events.count() > maxQueuedEvents;
    // Once some events are in the file, the rest must follow.
    if ((isWanted && !isBehind) || events.formatted > 0) {
      this.queuedEvents += events.count();
      return this.enqueue({id, events, result});
    }
    if (isWanted) result.dropped = true;
    result.expanded = events.expanded;
    this.recycle(events);
    this.enqueue({id, result});
  }

  /**
   * Writes the events of searches that have run for a second, whether they hang or their caller has thrown. No timer
   * runs during a hang, so it writes the queue too if that has waited as long. After a minute a search is left alone.
   * @private
   */
  sweep() {
    const now = performance.now();
    if (now - this.lastSweep < 250) return;
    this.lastSweep = now;
    let isOverdue = this.isFlushPlanned && now - this.lastFlush > 1000;
    for (const search of this.running) {
      const {id, events, began} = search;
      if (now - began > 60000) this.running.delete(search);
      if (now - began < 1000 || events.formatted === events.length) continue;
      this.queue.push({id, events, limit: 100000});
      isOverdue = true;
    }
    if (isOverdue) this.flush();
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
  takeText({id, query, otherKeys, events, result}) {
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

{
  const flushAll = () => {
    for (const recorder of pathscopeBusyRecorders) {
      try {
        recorder.flushRunningSearches();
      } catch {
        // The program may have closed the file already, and its own exit matters more.
      }
    }
  };
  const page = /** @type {{addEventListener?: (type: string, listener: () => void) => void}} */ (globalThis);
  for (const type of ['error', 'unhandledrejection', 'pagehide']) page.addEventListener?.(type, flushAll);
  if (typeof process !== 'undefined') process.on?.('exit', flushAll);
}

if (typeof module !== 'undefined') module.exports = {PathscopeRecorder};
else Object.assign(globalThis, {PathscopeRecorder});
