// node pathfinding-js.js LEVEL.txt QUERIES.csv HEURISTIC
// Prints a trace of PathFinding.js's A*, which is not modified: its nodes tell of what it sets.
const fs = require('fs');
const PF = require('pathfinding');
const {PathscopeRecorder} = require('../../src/recorders/pathscope-recorder.js');

const [level, queries, heuristic] = process.argv.slice(2);
const linesOf = (/** @type {string} */ path) => fs.readFileSync(path, 'utf8').trim().split('\n');
const rows = linesOf(level);
const recorder = new PathscopeRecorder(text => fs.writeFileSync(1, text));
recorder.setMapWithoutRules(rows);

/** @type {(node: object, property: string, report: () => void) => void} */
function watch(node, property, report) {
  /** @type {unknown} */
  let value;
  Object.defineProperty(node, property, {get: () => value, set: next => { value = next; report(); }});
}

for (const line of linesOf(queries).slice(1)) {
  const [startX, startY, goalX, goalY] = line.split(',').slice(2, 6).map(Number);
  const grid = new PF.Grid(rows.map(row => Array.from(row, cell => (cell === '#' ? 1 : 0))));
  const search = recorder.begin([startX, startY], [goalX, goalY]);
  for (const node of grid.nodes.flat()) {
    watch(node, 'closed', () => search.expand([node.x, node.y]));
    watch(node, 'parent', () => search.open([node.x, node.y], [node.parent.x, node.parent.y], node.g, node.h));
  }
  search.open([startX, startY], null, 0, 0);
  const finder = new PF.AStarFinder({allowDiagonal: true, heuristic: PF.Heuristic[heuristic]});
  search.path(finder.findPath(startX, startY, goalX, goalY, grid));
}
