// node easystar.js LEVEL.txt QUERIES.csv 4|8
// Prints a trace of EasyStar.js, which is not modified: wrappers around its heap tell of what it
// does. The header declares no rules.
const fs = require('fs');
const EasyStar = require('easystarjs');
const Heap = require(require.resolve('heap', {paths: [require.resolve('easystarjs')]}));
const {PathscopeRecorder} = require('../../src/recorders/pathscope-recorder.js');

/** @typedef {{x: number, y: number, parent: Node | null, costSoFar: number, simpleDistanceToTarget: number}} Node */

const [level, queries, moves] = process.argv.slice(2);
const linesOf = (/** @type {string} */ path) => fs.readFileSync(path, 'utf8').trim().split('\n');
const rows = linesOf(level);
const recorder = new PathscopeRecorder(text => fs.writeFileSync(1, text));
recorder.setMapWithoutRules(rows);

const finder = new EasyStar.js();
finder.setGrid(rows.map(row => Array.from(row, cell => (cell === '#' ? 1 : 0))));
finder.setAcceptableTiles([0]);
finder.enableSync();
if (moves === '8') finder.enableDiagonals();

const {push, pop, updateItem} = Heap.prototype;
for (const line of linesOf(queries).slice(1)) {
  const [startX, startY, goalX, goalY] = line.split(',').slice(2, 6).map(Number);
  const search = recorder.begin([startX, startY], [goalX, goalY]);
  for (const [name, method] of Object.entries({push, updateItem})) {
    Heap.prototype[name] = function (/** @type {Node} */ node) {
      const parent = node.parent && [node.parent.x, node.parent.y];
      search.open([node.x, node.y], parent, node.costSoFar, node.simpleDistanceToTarget);
      return method.call(this, node);
    };
  }
  Heap.prototype.pop = function () {
    const node = pop.call(this);
    search.expand([node.x, node.y]);
    return node;
  };
  finder.findPath(startX, startY, goalX, goalY, (/** @type {Node[] | null} */ path) =>
    search.path(path && path.map(cell => [cell.x, cell.y])));
  finder.calculate();
}
