// The JavaScript part of race.py: racers.js NAME..., in a folder with the course and the exports.
const fs = require('node:fs');
const path = require('node:path');
const PF = require('pathfinding');

/** @typedef {(query: number[]) => [cost: number, expansions: number]} Racer */

const [[width, height], cells, ...queries] =
  fs.readFileSync('course', 'utf8').split('\n').map(line => line.split(' ').map(Number));
const now = () => (process.cpuUsage().user + process.cpuUsage().system) / 1e6;

/** @type {Racer} A* as the textbooks have it, with a binary heap and arrays. */
function plain([startX, startY, goalX, goalY]) {
  const isFree = (/** @type {number} */ x, /** @type {number} */ y) =>
    x >= 0 && y >= 0 && x < width && y < height && cells[y * width + x] > 0;
  const g = new Float64Array(cells.length).fill(Infinity), parent = new Int32Array(cells.length);
  const closed = new Uint8Array(cells.length), start = startY * width + startX, goal = goalY * width + goalX;
  const heap = [{f: 0, cell: start}];
  let expanded = 0;
  for (g[start] = 0; heap[0].cell !== goal;) {
    const {cell} = heap[0], last = heap[heap.length - 1];
    let place = 0;
    for (let child = 1; child < heap.length - 1; place = child, child = 2 * place + 1) {
      if (heap[child + 1].f < heap[child].f) ++child;
      if (heap[child].f >= last.f) break;
      heap[place] = heap[child];
    }
    heap[place] = last;
    heap.pop();
    if (closed[cell]) continue;
    closed[cell] = 1;
    ++expanded;
    const x = cell % width, y = cell / width | 0;
    for (let toY = y - 1; toY <= y + 1; ++toY) {
      for (let toX = x - 1; toX <= x + 1; ++toX) {
        const other = toY * width + toX, cost = g[cell] + (toX === x || toY === y ? 1 : Math.SQRT2);
        if (!isFree(toX, toY) || !isFree(toX, y) || !isFree(x, toY) || cost >= g[other]) continue;
        g[other] = cost;
        parent[other] = cell;
        const dx = Math.abs(toX - goalX), dy = Math.abs(toY - goalY);
        const entry = {f: cost + Math.max(dx, dy) + (Math.SQRT2 - 1) * Math.min(dx, dy), cell: other};
        for (place = heap.length; place > 0 && entry.f < heap[place - 1 >> 1].f; place = place - 1 >> 1)
          heap[place] = heap[place - 1 >> 1];
        heap[place] = entry;
      }
    }
  }
  for (const found = [goal]; found[found.length - 1] !== start;) found.push(parent[found[found.length - 1]]);
  return [g[goal], expanded];
}

/** @param {string} name @returns {Racer} */
function whole(name) {
  const finder = new (require(path.resolve(`${name}.js`)).TunedPathfinder)(width, height, cells);
  return query => (finder.findPath(...query), [finder.cost, finder.expanded]);
}

/**
 * PathFinding.js wants a new copy of its grid for each query, which takes longer than most searches.
 * To time its search alone, this resets only the nodes that the last query touched.
 * @param {any} finder @returns {Racer}
 */
function inPathFindingJs(finder) {
  const grid = new PF.Grid(Array.from({length: height}, (_, y) => cells.slice(y * width, (y + 1) * width).map(cell => 1 - cell)));
  return query => {
    const found = finder.findPath(...query, grid);
    let expanded = 0;
    for (const touched = [grid.nodes[query[1]][query[0]]]; touched.length > 0;) {
      const node = touched.pop();
      if (!node.opened) continue;
      if (node.closed) {
        ++expanded;
        for (let y = node.y - 1; y <= node.y + 1; ++y)
          for (let x = node.x - 1; x <= node.x + 1; ++x) if (grid.nodes[y]?.[x]?.opened) touched.push(grid.nodes[y][x]);
      }
      node.opened = node.closed = false;
      node.h = node.parent = undefined;
    }
    return [PF.Util.pathLength(found), expanded];
  };
}

/** @param {string} name */
function exportedFinder(name) {
  const code = require(path.resolve(`${name}.js`));
  return code.landmarkFinder?.(PF, fs.readFileSync(`${name}.landmarks`)) ?? new PF.AStarFinder(code);
}

/** @param {string} name */
function makeRacer(name) {
  if (name === 'plain') return plain;
  if (name === 'PathFinding.js')
    return inPathFindingJs(new PF.AStarFinder({diagonalMovement: PF.DiagonalMovement.OnlyWhenNoObstacles}));
  return name.includes('heuristic') ? inPathFindingJs(exportedFinder(name)) : whole(name);
}

const racers = ['plain', 'PathFinding.js', ...process.argv.slice(2)].map(name => {
  const began = now(), race = makeRacer(name);
  return {name, race, build: now() - began, answers: queries.map(race), laps: /** @type {number[]} */ ([])};
});
for (let lap = 0; lap < 3; ++lap) {
  for (const {race, laps} of racers) {
    // A quick racer runs the course again, until the clock can tell.
    let runs = 0;
    const began = now();
    for (; now() - began < 0.1; ++runs) queries.forEach(race);
    laps.push((now() - began) / runs / queries.length);
  }
}
for (const {name, build, answers, laps} of racers) {
  const expansions = answers.reduce((sum, answer) => sum + answer[1], 0) / queries.length;
  console.log(name, build, laps.sort((a, b) => a - b)[1], expansions, ...answers.map(answer => answer[0]));
}
