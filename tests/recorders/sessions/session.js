// node session.js MODE TRACE plays the session that check.py describes.
const fs = require('fs');
const {PathscopeRecorder} = require('../../../src/recorders/pathscope-recorder.js');

const [mode, trace] = process.argv.slice(2);
const recorder = new PathscopeRecorder(text => fs.appendFileSync(trace, text), {
  summary: mode === 'summary' || mode === 'slow', sampleEvery: 10, slowSeconds: mode === 'slow' ? -1 : 1000,
  writeLater: mode === 'later' || mode === 'drops', ...(mode === 'drops' && {maxQueuedEvents: 300, maxQueuedSearches: 10}),
});
recorder.setMap(['....#....', '....#....', '.........', '....#....', '....#....'],
  {moves: 4, costs: [1.1, 2], origin: 'bottom-left', offset: [-4, -2], algorithm: 'dijkstra'});

/**
 * Returns the call that ends the search.
 * @type {(agent: number, isShut: boolean) => () => void}
 */
function find(agent, isShut) {
  const start = [-4, agent - 1], goal = [4, agent];
  const {open, expand, path} = recorder.begin(start, goal, 'a "b"\t\\', agent);
  open(start, null, 0, 0);
  const paths = new Map([[`${start}`, [start]]]);
  for (const [key, cells] of paths) {
    const cell = cells[cells.length - 1];
    expand(cell);
    if (key === `${goal}`) break;
    for (const [dx, dy] of [[1, 0], [0, 1], [-1, 0], [0, -1]]) {
      const x = cell[0] + dx, y = cell[1] + dy;
      if (Math.abs(x) > 4 || Math.abs(y) > 2 || (x === 0 && (y !== 0 || isShut)) || paths.has(`${x},${y}`)) continue;
      paths.set(`${x},${y}`, [...cells, [x, y]]);
      open([x, y], cell, 1.1 * cells.length, 0);
    }
  }
  return () => path(paths.get(`${goal}`));
}

function play() {
  let endLate = () => {};
  for (let frame = 0; frame < 40; ++frame) {
    const isShut = Math.floor(frame / 5) % 2 === 1;
    recorder.frame = frame;
    recorder.edit([0, 0], isShut ? 0 : 1);
    const [first, ...others] = [0, 1, 2].map(agent => find(agent, isShut));
    for (const end of [...others, endLate]) end();
    endLate = first;
    if (mode === 'drops' && frame % 13 === 12) recorder.flush();
  }
  endLate();
  if (fs.existsSync(trace) !== (mode !== 'later')) throw new Error('Only writeLater leaves the writing to a timer.');
}

function shuffle() {
  let seed = 1, costs = [0];
  const below = (/** @type {number} */ limit) => (seed = seed * 48271 % 2147483647) % limit;
  const running = [];
  for (let step = 0; step < 2000; ++step) {
    if (step % 100 === 0) {
      costs = [2, 3, 4, 5];
      recorder.setMap([step % 200 ? '2345' : costs]);
    }
    const x = below(4);
    recorder.edit([x, 0], costs[x] = below(6));
    running.push(recorder.begin([0, 0], [3, 0], costs.join('')));
    while (running.length > below(20)) running.splice(below(running.length), 1)[0].path(null);
  }
}

if (mode === 'shuffled') shuffle();
else play();
