// Prints the searches that Worlds.cs writes, in the same order.
const fs = require('fs');
const {PathscopeRecorder} = require('../../src/recorders/pathscope-recorder.js');

/** @typedef {import('../../src/recorders/pathscope-recorder.js').Place} Place */

const recorder = new PathscopeRecorder(text => fs.writeFileSync(1, text));

/** @type {(from: Place, to: Place, cost: number, heading?: 'E') => void} */
function recordStep(from, to, cost, heading) {
  const search = recorder.begin(from, to);
  search.open(from, null, 0, 0);
  search.expand(from);
  search.open(to, from, cost, 0, undefined, heading);
  search.expand(to, heading);
  search.path([from, to]);
}

const rows = [[1, 3, 0, 1]];
recorder.setMap(rows);
recordStep([0, 0], [1, 0], 30);
recorder.setMap(rows, {hex: 'odd-r', terrain_rule: 'mean', turn_cost: 5, costs: [10, 14]});
recordStep([0, 0], [1, 0], 20, 'E');
recorder.setMap(rows, {edges: [[[0, 0], [1, 0], null], [[0, 0], [3, 0], 2.5]]});
recordStep([0, 0], [3, 0], 2.5);
recordStep([0, 0], [3, 0], 2.5);
recorder.setEdges([]);
recordStep([0, 0], [1, 0], 30);
recorder.setGraph({nodes: [{id: 'gate "A"', at: [0, 0]}, {id: 0, at: [0, 3, 4]}], edges: [['gate "A"', 0], [0, 'gate "A"', 12.5]]});
recordStep('gate "A"', 0, 5);
recordStep(0, 'gate "A"', 12.5);
recorder.setMapWithoutRules(rows);
recordStep([0, 0], [1, 0], 30);
