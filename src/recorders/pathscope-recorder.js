// Writes your own search as a trace for pathscope, in Node.js or a browser.
//
//     const recorder = new PathscopeRecorder(text => fs.appendFileSync('searches.jsonl', text));
//     recorder.setMap(rows, {moves: 8, corner_cutting: 'never', costs: [1, Math.SQRT2]});
//
//     const search = recorder.begin(start, goal);
//     search.open(cell, parent, g, h);   // whenever a cell gets a G; the start's parent is null
//     search.expand(cell);               // for each cell taken
//     search.path(cells);                // from start to goal, or null

/**
 * @typedef {readonly number[] | string | number} Place A cell as [x, y], or the id of a graph's node.
 * @typedef {'N' | 'NE' | 'E' | 'SE' | 'S' | 'SW' | 'W' | 'NW'} Heading A direction on the screen.
 * @typedef {readonly [Place, Place, number | null]} Edge One way. A cost of null blocks the step.
 * @typedef {readonly (string | ArrayLike<number | boolean>)[]} Rows
 *   Text, or numbers with 0 for a wall. The top row comes first.
 *
 * @typedef {{key: 'map' | 'graph', json: string}} Ground The map or the graph, as it goes in a header.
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

class PathscopeRecorder {
  /** @param {(text: string) => void} write It is given each search as text, when that ends. */
  constructor(write) {
    this.write = write;
    /** @type {Omit<Rules, 'edges'>} */
    this.rules = {};
    this.declaresRules = true;
    /** @type {Ground | undefined} */
    this.ground = undefined;
    /** @type {Ground | undefined} */
    this.groundInFile = undefined;
    this.edges = this.edgesInFile = '[]';
  }

  /**
   * Call this again whenever the map changes.
   * @param {Rows} rows
   * @param {Rules} [rules]
   */
  setMap(rows, rules) {
    const map = rows.map(row => (typeof row === 'string' ? row : Array.from(row, Number)));
    this.ground = {key: 'map', json: JSON.stringify(map)};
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
    if (json !== this.ground?.json) this.ground = {key: 'graph', json};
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
   * @private
   * @returns {1 | 2} 2 where a reader of version 1 would misread the header.
   */
  version() {
    const {hex, terrain_rule: terrainRule, turn_cost: turnCost} = this.rules;
    const isPlain = (hex ?? 'none') === 'none' && (terrainRule ?? 'entered') === 'entered' && !turnCost;
    return isPlain && this.declaresRules && this.edges === '[]' && this.ground?.key !== 'graph' ? 1 : 2;
  }

  /**
   * @param {Place} start
   * @param {Place} goal
   * @returns {Search}
   */
  begin(start, goal, name = '') {
    // JSON has no infinity or NaN. The largest float stands for them, and the audit then reports it.
    const finite = (/** @type {number} */ value) => (Number.isFinite(value) ? value : 3.4e38);
    const plain = (/** @type {Place} */ place) => (typeof place === 'object' ? [...place] : place);
    // cells.forEach(search.expand) passes an index as the heading.
    const named = (/** @type {unknown} */ heading) => (typeof heading === 'string' ? heading : undefined);
    const {ground, edges} = this;
    let header = JSON.stringify({
      pathscope_trace: this.version(), name: name || undefined, start: plain(start), goal: plain(goal), ...this.rules,
    }).slice(0, -1);
    const began = performance.now();
    let lines = '';
    const add = (/** @type {object} */ event) => { lines += JSON.stringify(event) + '\n'; };
    return {
      open: (place, parent, g, h, f, heading) =>
        add({open: place, parent: parent ?? null, g: finite(g), h: finite(h ?? 0), f, heading: named(heading)}),
      expand: (place, heading) => add({expand: place, heading: named(heading)}),
      path: (places, status) => {
        add({path: places ?? null, status, seconds: (performance.now() - began) / 1000});
        if (ground && ground !== this.groundInFile) header += `,"${ground.key}":${ground.json}`;
        if (edges !== this.edgesInFile) header += `,"edges":${edges}`;
        this.groundInFile = ground;
        this.edgesInFile = edges;
        this.write(header + '}\n' + lines);
      },
    };
  }
}

if (typeof module !== 'undefined') module.exports = {PathscopeRecorder};
else Object.assign(globalThis, {PathscopeRecorder});
