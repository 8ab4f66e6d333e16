// Holds the heuristics that engine_code_test.cpp exports against PathFinding.js's own Dijkstra.
const assert = require('node:assert');
const fs = require('node:fs');
const path = require('node:path');
const PF = require('pathfinding');

const rows = fs.readFileSync('map.txt', 'utf8').trim().split('\n');
const grid = new PF.Grid(rows.map(row => [...row].map(symbol => +(symbol === '#'))));
const nodes = grid.nodes.flat(), free = nodes.filter(node => node.walkable);

/** Returns how many nodes the finder closed. */
function checkCosts(finder, diagonalMovement) {
  let closed = 0;
  for (let i = 1; i <= 30; ++i) {
    const start = free[i * 37 % free.length], goal = free[i * 101 % free.length], copy = grid.clone();
    if (!start.walkable || !goal.walkable) continue;
    const cost = (one, on) => PF.Util.pathLength(one.findPath(start.x, start.y, goal.x, goal.y, on));
    assert(Math.abs(cost(finder, copy) - cost(new PF.DijkstraFinder({diagonalMovement}), grid.clone())) < 1e-6);
    closed += copy.nodes.flat().filter(node => node.closed).length;
  }
  return closed;
}

for (const name of process.argv.slice(2)) {
  const {heuristic, diagonalMovement, landmarkFinder} = require(path.resolve(`${name}.js`));
  assert.strictEqual(diagonalMovement, PF.DiagonalMovement[name.split('-')[0]]);
  assert.strictEqual(heuristic(3, 0), 3);
  const plain = checkCosts(new PF.AStarFinder({heuristic, diagonalMovement}), diagonalMovement);
  if (!landmarkFinder) continue;
  const file = fs.readFileSync(`${name}.landmarks`), finder = landmarkFinder(PF, file);
  assert(checkCosts(finder, diagonalMovement) < plain);
  assert.throws(() => landmarkFinder(PF, file.subarray(8)), /another map/);

  free.forEach((node, index) => node.walkable = index % 13 !== 0);
  checkCosts(finder, diagonalMovement);
  free.forEach(node => node.walkable = true);
  const opened = grid.clone(), wall = nodes.find(node => !node.walkable && grid.isWalkableAt(node.x + 1, node.y));
  opened.setWalkableAt(wall.x, wall.y, true);
  assert.throws(() => finder.findPath(free[0].x, free[0].y, free[1].x, free[1].y, opened), /with a wall at/);
}
