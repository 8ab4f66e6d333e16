// node uses.js LIBRARY FOLDER USE... writes a trace for each use, as adapters_check.py describes.
const assert = require('assert');
const fs = require('fs');
const EasyStar = require('easystarjs');
const PF = require('pathfinding');
const ROT = require('rot-js');
const {PathscopeRecorder} = require('../../../src/recorders/pathscope-recorder.js');
const {recordEasyStar, recordPathFinding, recordRot} = require('../../../src/recorders/pathscope-adapters.js');

const WIDTH = 24, HEIGHT = 17;
let seed = 0;
const below = (/** @type {number} */ limit) => (seed = seed * 48271 % 2147483647) % limit;
const anyCell = () => [below(WIDTH), below(HEIGHT)];

/**
 * Sets up a library on tiles, of which 1 is a wall, and returns what asks it and changes the map.
 * @typedef {(use: string, tiles: number[][], recorder?: PathscopeRecorder) => (start: number[], goal: number[]) => unknown} Game
 * @type {Record<string, Game>}
 */
const games = {
  pathfinding(use, tiles, recorder) {
    const {Always, IfAtMostOneObstacle, OnlyWhenNoObstacles} = PF.DiagonalMovement, grid = new PF.Grid(tiles);
    const diagonalMovement = {always: Always, 'one-wall': IfAtMostOneObstacle}[use] ?? OnlyWhenNoObstacles;
    const Finder = {jps: PF.JumpPointFinder, breadth: PF.BreadthFirstFinder, greedy: PF.BestFirstFinder}[use] ?? PF.AStarFinder;
    const finder = new Finder(use === 'four' ? {} : {diagonalMovement, weight: use === 'weighted' ? 3 : 1,
      heuristic: use === 'manhattan' ? PF.Heuristic.manhattan : PF.Heuristic.octile});
    // The second call, as for a new level, replaces the first.
    if (recorder) for (const level of [grid, use === 'four' ? undefined : grid]) recordPathFinding(recorder, finder, level);
    return (start, goal) => {
      grid.setWalkableAt(...anyCell(), below(4) > 0);
      const searched = use === 'no-clone' ? grid : grid.clone();
      searched.setWalkableAt(...anyCell(), false);
      searched.setWalkableAt(...start, true);
      return finder.findPath(...start, ...goal, searched);
    };
  },

  easystar(use, tiles, recorder) {
    const finder = recorder ? recordEasyStar(recorder, EasyStar.js) : new EasyStar.js();
    finder.setGrid(tiles);
    finder.setAcceptableTiles([0, 2]);
    finder.setTileCost(2, use === 'cheap-road' ? 0.1 : 3);
    if (use === 'sync') finder.enableSync();
    if (use.startsWith('spread')) finder.setIterationsPerCalculation(50);
    if (use === 'diagonals') finder.enableDiagonals();
    finder.disableCornerCutting();
    return async (start, goal) => {
      finder.avoidAdditionalPoint(...anyCell());
      finder.stopAvoidingAdditionalPoint(...anyCell());
      finder.setAdditionalPointCost(...anyCell(), 5);
      finder.setDirectionalCondition(...anyCell(), [EasyStar.TOP, EasyStar.LEFT]);
      finder.cancelPath(finder.findPath(...start, ...goal, () => {}));
      /** @type {unknown} */
      let answer;
      finder.findPath(...start, ...goal, (/** @type {unknown} */ path) => (answer = path));
      const seen = [];
      do {
        finder.calculate();
        seen.push(answer);
        if (use === 'spread-over-edits' && seen.length === 1) for (const row of tiles) row[below(WIDTH)] = 0;
        await new Promise(resolve => setTimeout(resolve));
      } while (answer === undefined);
      return [seen, answer];
    };
  },

  rot(use, tiles, recorder) {
    const Path = {AStar: class extends ROT.Path.AStar {}, Dijkstra: class extends ROT.Path.Dijkstra {}};
    const isHex = use.endsWith('-r'), options = {topology: isHex ? 6 : Number(use) || 4};
    if (recorder) for (const width of [5, isHex ? 2 * WIDTH : WIDTH]) recordRot(recorder, Path, width, HEIGHT);
    const isFree = (/** @type {number} */ x, /** @type {number} */ y) => (tiles[y]?.[isHex ? x >> 1 : x] ?? 1) !== 1;
    const placed = (/** @type {number[]} */ [x, y]) => [isHex ? 2 * x + ((y + Number(use === 'even-r')) & 1) : x, y];
    const make = (/** @type {number[]} */ goal) =>
      new (/** @type {any} */ (use.endsWith('dijkstra') ? Path.Dijkstra : Path.AStar))(...placed(goal), isFree, options);
    const kept = make([10, 8]);
    return (start, goal) => {
      /** @type {number[][]} */
      const path = [];
      (use === 'kept-dijkstra' ? kept : make(goal)).compute(...placed(start), (/** @type {number[]} */ ...cell) => path.push(cell));
      return path;
    };
  },
};

/** @type {(game: Game, use: string, recorder?: PathscopeRecorder) => Promise<unknown[]>} */
async function answersOf(game, use, recorder) {
  seed = 7;
  const tiles = Array.from({length: HEIGHT}, () => Array.from({length: WIDTH}, () => [0, 0, 0, 0, 1][below(5)]));
  const ask = game(use, tiles, recorder), answers = [];
  while (answers.length < 40) {
    for (const [x, y] of [anyCell(), anyCell(), anyCell()]) tiles[y][x] = 1 + below(2);
    const start = anyCell(), goal = anyCell();
    if (`${start}` === `${goal}`) continue;
    for (const [x, y] of [start, goal]) tiles[y][x] = 0;
    answers.push(await ask(start, goal));
  }
  return answers;
}

(async ([library, folder, ...uses]) => {
  for (const use of uses) {
    const file = fs.openSync(`${folder}/${use}`, 'w'), recorder = new PathscopeRecorder(text => fs.writeFileSync(file, text));
    assert.deepStrictEqual(await answersOf(games[library], use, recorder), await answersOf(games[library], use));
  }
})(process.argv.slice(2));
