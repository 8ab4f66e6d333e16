// node rot-js.js LEVEL.txt QUERIES.csv hex|manhattan
// Prints a trace of rot-js's A* on hexes, which is not modified: wrappers around its methods tell
// of what it does. rot-js counts x in half cells, and the level is odd-r.
const fs = require('fs');
const ROT = require('rot-js');
const {PathscopeRecorder} = require('../../src/recorders/pathscope-recorder.js');

/** @typedef {{x: number, y: number, prev: Entry | null, g: number, h: number}} Entry */

const [level, queries, heuristic] = process.argv.slice(2);
const linesOf = (/** @type {string} */ path) => fs.readFileSync(path, 'utf8').trim().split('\n');
const rows = linesOf(level);
const recorder = new PathscopeRecorder(text => fs.writeFileSync(1, text));
recorder.setMapWithoutRules(rows);

/** @type {(x: number, y: number) => number[]} */
const cellAt = (x, y) => [x >> 1, y];
/** @type {(x: number, y: number) => boolean} */
const isFree = (x, y) => (rows[y]?.[x >> 1] ?? '#') !== '#';

for (const line of linesOf(queries).slice(1)) {
  const [startX, startY, goalX, goalY] = line.split(',').slice(2, 6).map(Number);
  const search = recorder.begin([startX, startY], [goalX, goalY]);
  // It searches from the cell that it is made with, toward the one that compute() gets.
  const finder = new ROT.Path.AStar(2 * startX + (startY & 1), startY, isFree, {topology: 6});
  const {_add: add, _getNeighbors: getNeighbors} = finder;
  /** @type {Map<string, number>} */
  /** @type {(x: number, y: number, prev: Entry | null) => void} */
  finder._add = (x, y, prev) => {
    add.call(finder, x, y, prev);
    const {g, h} = finder._todo.find((/** @type {Entry} */ entry) => entry.x === x && entry.y === y && entry.prev === prev);
    search.open(cellAt(x, y), prev && cellAt(prev.x, prev.y), g, h);
  };
  /** @type {(x: number, y: number) => number[][]} */
  finder._getNeighbors = (x, y) => {
    search.expand(cellAt(x, y));
    return getNeighbors.call(finder, x, y);
  };
  if (heuristic === 'manhattan') {
    /** @type {(x: number, y: number) => number} */
    finder._distance = (x, y) => Math.abs((x >> 1) - goalX) + Math.abs(y - goalY);
  }
  /** @type {number[][]} */
  const path = [];
  finder.compute(2 * goalX + (goalY & 1), goalY, (/** @type {number} */ x, /** @type {number} */ y) => path.unshift(cellAt(x, y)));
  search.path(path.length > 0 ? path : null);
}
