// node ngraph-path.js GRAPH.json l2|l1
// Prints a trace of ngraph.path's A*, which is not modified: the state that it keeps for each node
// tells of what it sets. The graph's edges go one way, and all have a cost.
const fs = require('fs');
const createGraph = require('ngraph.graph');
const {aStar} = require('ngraph.path');
const {PathscopeRecorder} = require('../../src/recorders/pathscope-recorder.js');

/**
 * @typedef {{id: string | number, data: {x: number, y: number}}} GraphNode
 * @typedef {{node: GraphNode, parent: State | null, distanceToSource: number, fScore: number, closed: boolean}} State
 */

const [file, heuristic] = process.argv.slice(2);
/** @type {import('../../src/recorders/pathscope-recorder.js').Graph} */
const {nodes, edges} = JSON.parse(fs.readFileSync(file, 'utf8'));
const recorder = new PathscopeRecorder(text => fs.writeFileSync(1, text));
recorder.setGraph({nodes, edges});

const graph = createGraph();
for (const {id, at: [x, y]} of nodes) graph.addNode(id, {x, y});
for (const [from, to, cost] of edges) graph.addLink(from, to, cost);

/**
 * @template {keyof State} Key
 * @param {State} state
 * @param {Key} property
 * @param {() => void} report
 */
function watch(state, property, report) {
  let value = state[property];
  Object.defineProperty(state, property, {get: () => value, set: next => { value = next; report(); }});
}

const {set} = Map.prototype;
for (let query = 0; query < 12; ++query) {
  const [start, goal] = [nodes[query].id, nodes[nodes.length - 1 - query].id];
  const search = recorder.begin(start, goal);
  let lastH = 0;
  const finder = aStar(graph, {
    oriented: true,
    distance: (/** @type {GraphNode} */ _from, /** @type {GraphNode} */ _to, /** @type {{data: number}} */ link) => link.data,
    heuristic: (/** @type {GraphNode} */ from, /** @type {GraphNode} */ to) => (lastH = aStar[heuristic](from.data, to.data)),
  });
  // It puts each new state in a Map.
  Map.prototype.set = function (/** @type {string | number} */ id, /** @type {State} */ state) {
    watch(state, 'closed', () => search.expand(id));
    watch(state, 'fScore', () => search.open(id, state.parent?.node.id, state.parent ? state.distanceToSource : 0, lastH));
    return set.call(this, id, state);
  };
  /** @type {GraphNode[]} */
  const backward = finder.find(start, goal);
  Map.prototype.set = set;
  search.path(backward.length > 0 ? backward.map(node => node.id).reverse() : null);
}
