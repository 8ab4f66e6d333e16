// From pathscope: @FLAGS@
//
// For PathFinding.js, in its units: a straight step costs 1, and a diagonal the root of 2.
//
// #if LANDMARKS
//     const finder = landmarkFinder(PF, bytesOfTheLandmarksFile);
// #else
//     const finder = new PF.AStarFinder({heuristic, diagonalMovement});
// #endif
//     const path = finder.findPath(0, 0, 9, 4, grid.clone());

// The value of PF.DiagonalMovement.@DIAGONAL_MOVEMENT@.
const diagonalMovement = 4; // => @DIAGONAL_MOVEMENT_VALUE@;
const WEIGHT = 1; // => @WEIGHT@;

/**
 * H, with its weight.
 * @param {number} dx @param {number} dy
 */
function heuristic(dx, dy) {
  // => @VARIABLES@
  return WEIGHT * (dx + dy); // => WEIGHT * (@ESTIMATE@);
}
// #if LANDMARKS

/**
 * @typedef {{x: number, y: number, walkable: boolean, h?: number}} Node
 * @typedef {{nodes: Node[][], getNeighbors(node: Node, diagonalMovement: number): Node[]}} Grid
 * @typedef {{findPath(startX: number, startY: number, goalX: number, goalY: number, grid: Grid): number[][]}} Finder
 */

const WIDTH = 4; // => @WIDTH@;
const HEIGHT = 4; // => @HEIGHT@;
const LANDMARKS = 2; // => @COUNT@;

/**
 * PathFinding.js tells a heuristic only the offset to the goal, and landmarks need the place. But its A*
 * keeps an H that a node has already, so this finder sets H as the grid hands out the neighbors.
 * You may add walls. A query throws if it could reach a wall of the tables that is gone.
 * @param {{AStarFinder: new (options: object) => Finder}} PF
 * @param {ArrayBuffer | Uint8Array} file
 * @returns {Finder}
 */
function landmarkFinder(PF, file) {
  const bytes = new Uint8Array(file).buffer;
  const size = 320; // => @BYTES@;
  const checksum = 0; // => @CHECKSUM@;
  const rows = new Int32Array(bytes, 0, bytes.byteLength === size ? WIDTH * HEIGHT : 0);
  if (rows.length === 0 || rows.reduce((sum, row) => (sum * 31 + (row < 0 ? 0 : 1)) % 1000000007, 0) !== checksum)
    throw new Error('These landmarks were made for another map.');
  const costs = new Float64Array(bytes.slice(rows.byteLength));
  const perCost = 1; // => WEIGHT / @STRAIGHT_COST@;
  const finder = new PF.AStarFinder({heuristic, diagonalMovement});
  // A way through the old walls must begin at one beside free ground, so a query checks only those.
  /** @type {(x: number, y: number) => boolean} */
  const wasFree = (x, y) => x >= 0 && x < WIDTH && rows[y * WIDTH + x] >= 0;
  const rim = Array.from(rows.keys()).filter(cell => {
    const x = cell % WIDTH, y = (cell - x) / WIDTH;
    return !wasFree(x, y) && [-1, 0, 1].some(dy => wasFree(x - 1, y + dy) || wasFree(x, y + dy) || wasFree(x + 1, y + dy));
  });

  return {
    findPath(startX, startY, goalX, goalY, grid) {
      if (grid.nodes.length !== HEIGHT || grid.nodes[0].length !== WIDTH)
        throw new Error('These landmarks were made for another map.');
      /** @type {(x: number, y: number) => void} */
      const checkWall = (x, y) => {
        if (!wasFree(x, y) && grid.nodes[y][x].walkable) throw new Error(`The landmarks were made with a wall at ${x},${y}.`);
      };
      for (const cell of rim) checkWall(cell % WIDTH, cell / WIDTH | 0);
      checkWall(startX, startY);
      checkWall(goalX, goalY);
      const goal = rows[goalY * WIDTH + goalX] * LANDMARKS;
      if (!(goal >= 0)) return [];
      const guided = Object.create(grid);
      guided.getNeighbors = (/** @type {Node} */ node) => {
        const neighbors = grid.getNeighbors(node, diagonalMovement);
        for (const neighbor of neighbors) {
          if (neighbor.h !== undefined) continue;
          const here = rows[neighbor.y * WIDTH + neighbor.x] * LANDMARKS;
          let bound = 0;
          for (let i = 0; i < LANDMARKS; ++i) bound = Math.max(bound, Math.abs(costs[here + i] - costs[goal + i]));
          neighbor.h = Math.max(perCost * bound, heuristic(Math.abs(neighbor.x - goalX), Math.abs(neighbor.y - goalY)));
        }
        return neighbors;
      };
      return finder.findPath(startX, startY, goalX, goalY, guided);
    },
  };
}
// #endif

// #if MODULE
export {heuristic, diagonalMovement};
// #if LANDMARKS
export {landmarkFinder};
// #endif
// #else
Object.assign(typeof module !== 'undefined' ? module.exports : globalThis, {heuristic, diagonalMovement});
// #if LANDMARKS
Object.assign(typeof module !== 'undefined' ? module.exports : globalThis, {landmarkFinder});
// #endif
// #endif
