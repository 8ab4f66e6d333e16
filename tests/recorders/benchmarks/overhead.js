// node --single-threaded overhead.js FOLDER
// Times one A* without a recorder and with one, in processor time during the frames.
const fs = require('fs');
const {PathscopeRecorder} = require('../../../src/recorders/pathscope-recorder.js');

const SIZE = 128, SEARCHES = 100, ROUNDS = 25;
const STEP_X = [1, 0, -1, 0, 1, 1, -1, -1], STEP_Y = [0, 1, 0, -1, 1, -1, 1, -1];

let seed = 1;
const below = (/** @type {number} */ limit) => (seed = seed * 48271 % 2147483647) % limit;
const walls = Uint8Array.from({length: SIZE * SIZE}, (_, cell) =>
  Number((cell + 1) % SIZE < 2 || (Math.floor(cell / SIZE) + 1) % SIZE < 2 || below(5) === 0));
const costs = new Int32Array(walls.length), parents = new Int32Array(walls.length), marks = new Int32Array(walls.length);
const heap = new Float64Array(8 * walls.length);
let heapSize = 0, mark = 0, expansions = 0;

/** @param {number} entry */
function push(entry) {
  let at = heapSize++;
  for (; at > 0 && heap[(at - 1) >> 1] > entry; at = (at - 1) >> 1) heap[at] = heap[(at - 1) >> 1];
  heap[at] = entry;
}

function pop() {
  const top = heap[0], last = heap[--heapSize];
  let at = 0;
  for (let child = 1; child < heapSize; at = child, child = 2 * at + 1) {
    if (child + 1 < heapSize && heap[child + 1] < heap[child]) child++;
    if (heap[child] >= last) break;
    heap[at] = heap[child];
  }
  heap[at] = last;
  return top & 0xffff;
}

/** @type {(dx: number, dy: number) => number} */
const octile = (dx, dy) => 10 * Math.max(Math.abs(dx), Math.abs(dy)) + 4 * Math.min(Math.abs(dx), Math.abs(dy));
const cellOf = (/** @type {number} */ cell) => [cell % SIZE, cell / SIZE | 0];

/**
 * A cell is open if it has this search's mark, and closed if it has one more.
 * @type {(recorder: PathscopeRecorder | undefined, start: number, goal: number) => number[][] | null}
 */
function find(recorder, start, goal) {
  const [startX, startY] = cellOf(start), [goalX, goalY] = cellOf(goal);
  const search = recorder?.begin([startX, startY], [goalX, goalY]);
  search?.open([startX, startY], null, 0, octile(startX - goalX, startY - goalY));
  marks[start] = mark += 2;
  costs[start] = heapSize = 0;
  parents[start] = -1;
  push(start);
  while (heapSize > 0) {
    const cell = pop(), x = cell % SIZE, y = cell / SIZE | 0;
    if (marks[cell] > mark) continue;
    marks[cell]++;
    expansions++;
    search?.expand([x, y]);
    if (cell === goal) {
      const path = [];
      for (let at = cell; at >= 0; at = parents[at]) path.push(cellOf(at));
      path.reverse();
      search?.path(path);
      return path;
    }
    for (let step = 0; step < 8; step++) {
      const toX = x + STEP_X[step], toY = y + STEP_Y[step], to = toY * SIZE + toX, g = costs[cell] + (step < 4 ? 10 : 14);
      if (walls[to] || walls[y * SIZE + toX] || walls[toY * SIZE + x] || (marks[to] >= mark && costs[to] <= g)) continue;
      const h = octile(toX - goalX, toY - goalY);
      marks[to] = mark;
      costs[to] = g;
      parents[to] = cell;
      push((g + h) * 2 ** 32 + h * 2 ** 16 + to);
      search?.open([toX, toY], [x, y], g, h);
    }
  }
  search?.path(null);
  return null;
}

function milliseconds() {
  const {user, system} = process.cpuUsage();
  return (user + system) / 1000;
}

const ends = [];
while (ends.length < 2 * SEARCHES) {
  const cell = below(walls.length);
  if (!walls[cell]) ends.push(cell);
}
const rows = Array.from({length: SIZE}, (_, y) => walls.slice(y * SIZE, (y + 1) * SIZE).map(wall => 1 - wall));
const modes = ['none', 'summary, later', 'full, later', 'summary, at once', 'full, at once'].map((name, i) => {
  if (i === 0) return {name, recorder: undefined, best: Infinity};
  const file = fs.openSync(`${process.argv[2]}/${i}.jsonl`, 'w');
  const recorder = new PathscopeRecorder(text => fs.writeFileSync(file, text), {summary: i % 2 === 1, writeLater: i < 3});
  recorder.setMap(rows);
  return {name, recorder, best: Infinity};
});
for (let round = 0; round < ROUNDS; round++) {
  for (const mode of modes) {
    let took = 0;
    // Ten searches make a frame, and the queue is written between frames.
    for (let frame = 0; frame < SEARCHES / 10; frame++) {
      const began = milliseconds();
      for (let query = 10 * frame; query < 10 * frame + 10; query++) find(mode.recorder, ends[2 * query], ends[2 * query + 1]);
      took += milliseconds() - began;
      mode.recorder?.flush();
    }
    mode.best = Math.min(mode.best, took);
  }
}
console.log(`${Math.floor(expansions / (ROUNDS * modes.length * SEARCHES))} expansions a search`);
for (const {name, best} of modes) console.log(`${name.padEnd(17)} ${best.toFixed(2).padStart(7)} ms ${(best / modes[0].best).toFixed(2)}x`);
