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
//     recorder.flush();                  // before the page closes, or process.exit()

/**
 * @typedef {readonly number[] | string | number} Place A cell as [x, y], or the id of a graph's node.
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
 * @property {string} [algorithm]
 * @property {number} [weight]
 * @property {number} [agent_size]
 * @property {'expanded' | 'opened'} [stop]
 *
 * @typedef {object} Search A heading is only for a search that keeps a G for each one.
 * @property {(place: Place, parent: Place | null | undefined, g: number, h?: number, f?: number, heading?: Heading) => void} open
 *   H includes any weight, and F is needed only where it is not G + H.
 * @property {(place: Place, heading?: Heading) => void} expand
 * @property {(places?: readonly Place[] | null, status?: string) => void} path
 *   A status such as 'budget-spent' says that a path may exist all the same.
 */

/**
 * @typedef {{number: number, x: number, y: number, before?: number, after: number, next?: Change}} Change
 *   One edit. It points only to the next, so those that no search needs any more are collected.
 *
 * @typedef {object} Ended A search that waits to be written.
 * @property {{name?: string, frame?: number, agent?: string | number, start: Place, goal: Place}} query
 * @property {Omit<Rules, 'edges'>} rules
 * @property {boolean} isPlain
 * @property {PathscopeGround | undefined} ground
 * @property {Change | undefined} change
 * @property {string} edges
 * @property {PathscopeEvents | undefined} events
 * @property {{path: Place[] | null, status?: string, seconds: number, expanded?: number, dropped?: true}} result
 */

/** The events of one search, as numbers. It is reused. */
class PathscopeEvents {
  constructor() {
    // An event is its kind (0 expand, 1 open, 2 open with F) plus 4 times its heading's number among the names,
    // and its place. An opening adds the parent, G, H and any F. A place is x and y, or NaN and a name's number.
    this.numbers = new Float64Array(8);
    /** @type {unknown[]} */
    this.names = [];
    this.length = this.expanded = 0;
    // How many of the numbers are in the text so far.
    this.formatted = 0;
    this.text = '';
  }

  clear() {
    this.length = this.expanded = this.formatted = this.names.length = 0;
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

  /** @type {Search['open']} */
  open(place, parent, g, h, f, heading) {
    const hasF = typeof f === 'number', at = this.reserve(hasF ? 8 : 7);
    this.numbers[at] = (hasF ? 2 : 1) + (typeof heading === 'string' ? 4 * this.names.push(heading) : 0);
    this.put(at + 1, place);
    this.put(at + 3, parent);
    this.numbers[at + 5] = g;
    this.numbers[at + 6] = h ?? 0;
    if (hasF) this.numbers[at + 7] = f;
  }

  /** @type {Search['expand']} */
  expand(place, heading) {
    const at = this.reserve(3);
    // cells.forEach(search.expand) passes an index as the heading.
    this.numbers[at] = typeof heading === 'string' ? 4 * this.names.push(heading) : 0;
    this.put(at + 1, place);
    this.expanded++;
  }

  /** @type {(at: number, place: Place | null | undefined) => void} */
  put(at, place) {
    if (typeof place === 'object' && place !== null) {
      // A cell may also be an object with x and y.
      this.numbers[at] = place[0] ?? /** @type {{x?: number}} */ (place).x;
      this.numbers[at + 1] = place[1] ?? /** @type {{y?: number}} */ (place).y;
    } else {
      this.numbers[at] = NaN;
      this.numbers[at + 1] = this.names.push(place);
    }
  }

  /** Formats up to 500 more events, and says whether all are done. */
  formatSome() {
    const {numbers, names} = this;
    // JSON has no infinity or NaN. The largest float stands for them, and the audit then reports it.
    const finite = (/** @type {number} */ at) => (Number.isFinite(numbers[at]) ? numbers[at] : 3.4e38);
    const place = (/** @type {number} */ at) =>
      (Number.isNaN(numbers[at]) ? JSON.stringify(names[numbers[at + 1] - 1] ?? null) : `[${finite(at)},${finite(at + 1)}]`);
    let at = this.formatted;
    const lines = [];
    while (at < this.length && lines.length < 500) {
      const kind = numbers[at] & 3, heading = numbers[at] >> 2;
      let line = kind === 0 ? `{"expand":${place(at + 1)}` :
        `{"open":${place(at + 1)},"parent":${place(at + 3)},"g":${finite(at + 5)},"h":${finite(at + 6)}`;
      if (kind === 2) line += `,"f":${JSON.stringify(numbers[at + 7])}`;
      if (heading > 0) line += `,"heading":${JSON.stringify(names[heading - 1])}`;
      lines.push(line + '}\n');
      at += kind === 0 ? 3 : 6 + kind;
    }
    this.text += lines.join('');
    this.formatted = at;
    return at === this.length;
  }
}

/** A map with its edits, or a graph. */
class PathscopeGround {
  /**
   * @param {'map' | 'graph'} key
   * @param {string} json
   * @param {(string | number[])[]} rows
   */
  constructor(key, json, rows) {
    this.key = key;
    this.json = json;
    this.rows = rows;
    /** @type {Change} */
    this.latest = {number: 0, x: 0, y: 0, after: 0};
    this.written = this.latest;
    /** @type {Map<string, number>} The cost of each edited cell, as of the latest change. */
    this.costs = new Map();
    /** @type {Map<string, number>} The same, as of the written change. */
    this.writtenCosts = new Map();
  }

  /** @type {(x: number, y: number, cost: number, rules: Rules) => void} */
  edit(x, y, cost, {origin, offset: [left, firstY] = [0, 0]}) {
    const first = this.rows[origin === 'bottom-left' ? this.rows.length - 1 - (y - firstY) : y - firstY]?.[x - left];
    if (first === undefined) throw new RangeError(`The cell [${x},${y}] is outside the map.`);
    if (cost !== 0 && !(cost >= 0.001 && cost <= 10000)) throw new RangeError('A cost is 0 for a wall, or from 0.001 to 10000.');
    // What other characters cost is left to the reader.
    const before = this.costs.get(`${x},${y}`) ?? (typeof first === 'number' ? first : {'.': 1, '#': 0}[first]);
    if (before === cost) return;
    this.costs.set(`${x},${y}`, cost);
    this.latest = this.latest.next = {number: this.latest.number + 1, x, y, before, after: cost, next: undefined};
  }

  /**
   * The keys that bring the file to the map as it was at a change. For a search that ended late, they undo newer edits.
   * @type {(target: Change, isInFile: boolean) => string}
   */
  keysFor(target, isInFile) {
    if (isInFile && target === this.written) return '';
    const undoes = target.number < this.written.number;
    const changes = [];
    let [change, last] = undoes ? [target, this.written] : [this.written, target];
    while (change !== last && change.next) changes.push(change = change.next);
    /** @type {Map<string, number>} */
    const edits = new Map();
    for (const {x, y, before, after} of undoes ? changes.reverse() : changes) {
      const cell = `${x},${y}`, cost = undoes ? before : after;
      if (cost === undefined) {
        this.writtenCosts.delete(cell);
        isInFile = false;
      } else {
        this.writtenCosts.set(cell, cost);
        edits.set(cell, cost);
      }
    }
    this.written = target;
    const list = Array.from(isInFile ? edits : this.writtenCosts, ([cell, cost]) => `[${cell},${cost}]`).join();
    return (isInFile ? '' : `,"${this.key}":${this.json}`) + (list && `,"edits":[${list}]`);
  }
}

class PathscopeRecorder {
  /**
   * @param {(text: string) => void} write It is given each search as text: when that ends, unless writeLater is set.
   * @param {Settings} [settings]
   */
  constructor(write, {summary = false, slowSeconds = 0.002, sampleEvery = 100,
                      writeLater = false, maxQueuedEvents = 500000, maxQueuedSearches = 10000} = {}) {
    this.write = write;
    this.settings = {summary, slowSeconds, sampleEvery, writeLater, maxQueuedEvents, maxQueuedSearches};
    /** @type {number | undefined} The game's frame number, for the searches that begin from now on. */
    this.frame = undefined;
    /** @type {Omit<Rules, 'edges'>} */
    this.rules = {};
    this.declaresRules = true;
    /** @type {PathscopeGround | undefined} */
    this.ground = undefined;
    /** @type {PathscopeGround | undefined} */
    this.groundInFile = undefined;
    this.edges = this.edgesInFile = '[]';
    /** @type {Ended[]} */
    this.queue = [];
    /** @type {PathscopeEvents[]} */
    this.spareEvents = [];
    this.spareNumbers = this.queuedEvents = this.droppedSearches = this.endedSearches = 0;
    this.isFlushPlanned = false;
    // What a search reports after its end goes here.
    this.unread = new PathscopeEvents();
  }

  /**
   * The whole map is written after each call, so prefer edit() for a few cells.
   * @param {Rows} rows
   * @param {Rules} [rules]
   */
  setMap(rows, rules) {
    const map = rows.map(row => (typeof row === 'string' ? row : Array.from(row, Number)));
    this.ground = new PathscopeGround('map', JSON.stringify(map), map);
    this.setRules(rules);
  }

  /**
   * Leaves the audit to work the rules out from what the search does.
   * @param {Rows} rows
   * @param {Pick<Rules, 'origin' | 'offset' | 'edges'>} [layout]
   */
  setMapWithoutRules(rows, layout) {
    this.setMap(rows, layout);
    this.declaresRules = false;
  }

  /**
   * From now on, ids take the place of cells.
   * @param {Graph} graph
   * @param {Pick<Rules, 'edges' | 'algorithm' | 'weight' | 'stop'>} [rules]
   */
  setGraph(graph, rules) {
    const json = JSON.stringify(graph);
    if (json !== this.ground?.json) this.ground = new PathscopeGround('graph', json, []);
    this.setRules(rules);
  }

  /**
   * Replaces the thin walls, one-way steps and links, and keeps the map.
   * @param {readonly Edge[]} edges
   */
  setEdges(edges) {
    this.edges = JSON.stringify(edges);
  }

  /**
   * @private
   * @param {Rules} [rules]
   */
  setRules(rules) {
    const {edges, ...others} = rules ?? {};
    this.rules = others;
    this.declaresRules = true;
    this.setEdges(edges ?? []);
  }

  /**
   * Changes one cell for the searches that begin from now on.
   * @param {readonly number[]} cell
   * @param {number} cost 0 is a wall.
   */
  edit([x, y], cost) {
    if (this.ground?.key !== 'map') throw new Error('Call setMap before edit.');
    this.ground.edit(x, y, Number(cost), this.rules);
  }

  /**
   * @private
   * @returns {boolean} Whether a reader of version 1 knows this world.
   */
  isPlain() {
    const {hex, terrain_rule: terrainRule, turn_cost: turnCost} = this.rules;
    const isPlain = (hex ?? 'none') === 'none' && (terrainRule ?? 'entered') === 'entered' && !turnCost;
    return isPlain && this.declaresRules && this.edges === '[]' && this.ground?.key !== 'graph';
  }

  /**
   * @param {Place} start
   * @param {Place} goal
   * @param {string} [name]
   * @param {string | number} [agent] Who asked.
   * @returns {Search}
   */
  begin(start, goal, name = '', agent = undefined) {
    /** @type {(place: Place) => Place} */
    const copy = place => (Array.isArray(place) ? [place[0], place[1]] :
      typeof place !== 'object' ? place : Symbol.iterator in place ? [...place] : Object.assign({}, place));
    const {ground, edges, rules, frame} = this;
    const query = {name: name || undefined, frame, agent, start: copy(start), goal: copy(goal)};
    const change = ground?.latest, isPlain = this.isPlain();
    let events = this.spareEvents.pop();
    if (events) this.spareNumbers -= events.numbers.length;
    let buffer = events ?? new PathscopeEvents();
    const {isArray} = Array;
    const began = performance.now();
    return {
      // The usual calls are kept short, so that the engine inlines them and makes no arrays for their cells.
      open: (place, parent, g, h, f, heading) => {
        if (f !== undefined || heading || !isArray(place) || (parent && !isArray(parent))) return buffer.open(place, parent, g, h, f, heading);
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
        if (heading || !isArray(place)) return buffer.expand(place, heading);
        const at = buffer.reserve(3), {numbers} = buffer;
        numbers[at] = 0;
        numbers[at + 1] = place[0];
        numbers[at + 2] = place[1];
        buffer.expanded++;
      },
      path: (places, status) => {
        const seconds = (performance.now() - began) / 1000;
        if (buffer === this.unread) return;
        [events, buffer] = [buffer, this.unread];
        buffer.clear();
        const path = places ? [...places].map(copy) : null;
        this.submit({query, rules, isPlain, ground, change, edges, events, result: {path, status, seconds}}, events);
      },
    };
  }

  /**
   * Writes what is queued, or as much as fits in the time.
   * @returns {boolean} Whether the queue is empty.
   */
  flush(milliseconds = Infinity) {
    const deadline = performance.now() + milliseconds;
    while (this.queue.length > 0) {
      const search = this.queue[0];
      if (search.events?.formatSome() ?? true) {
        this.queue.shift();
        this.writeSearch(search);
      }
      if (performance.now() >= deadline) break;
    }
    return this.queue.length === 0;
  }

  /**
   * @private
   * @param {Ended} search
   * @param {PathscopeEvents} events
   */
  submit(search, events) {
    const {summary, slowSeconds, sampleEvery, writeLater, maxQueuedEvents, maxQueuedSearches} = this.settings;
    const {result} = search, count = events.count();
    const isSampled = this.endedSearches++ % sampleEvery === 0;
    if (this.queue.length >= Math.max(1, maxQueuedSearches)) {
      this.droppedSearches++;
      this.recycle(events);
      return;
    }
    const isWanted = !summary || isSampled || !result.path?.length || result.seconds > slowSeconds;
    // A search that is over the limit by itself is kept if no other events wait.
    if (isWanted && this.queuedEvents > 0 && this.queuedEvents + count > maxQueuedEvents) result.dropped = true;
    if (isWanted && !result.dropped) {
      this.queuedEvents += count;
    } else {
      result.expanded = events.expanded;
      search.events = undefined;
      this.recycle(events);
    }
    this.queue.push(search);
    if (writeLater) this.planFlush();
    else this.flush();
  }

  /** @private */
  planFlush() {
    if (this.isFlushPlanned) return;
    this.isFlushPlanned = true;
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
   * @param {Ended} search
   */
  writeSearch({query, rules, isPlain, ground, change, edges, events, result}) {
    const version = isPlain && events && !change?.number && !ground?.written.number ? 1 : 2;
    // Version 2 does not imply the default rules, as version 1 does.
    const defaults = isPlain && version === 2 ? {moves: 8, corner_cutting: 'never', costs: [10, 14]} : {};
    let header = JSON.stringify({
      pathscope_trace: version, ...query, ...defaults, ...rules, dropped_searches: this.droppedSearches || undefined,
    }).slice(0, -1);
    if (ground && change) header += ground.keysFor(change, ground === this.groundInFile);
    if (edges !== this.edgesInFile) header += `,"edges":${edges}`;
    const text = `${header}}\n${events?.text ?? ''}${JSON.stringify(result)}\n`;
    this.droppedSearches = 0;
    this.groundInFile = ground;
    this.edgesInFile = edges;
    if (events) {
      this.queuedEvents -= events.count();
      this.recycle(events);
    }
    this.write(text);
  }
}

if (typeof module !== 'undefined') module.exports = {PathscopeRecorder};
else Object.assign(globalThis, {PathscopeRecorder});
