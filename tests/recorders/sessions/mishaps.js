// node mishaps.js MODE TRACE does what mishaps_check.py describes.
const fs = require('fs');
const {PathscopeRecorder} = require('../../../src/recorders/pathscope-recorder.js');

const [mode, trace] = process.argv.slice(2);
const recorder = new PathscopeRecorder(text => fs.appendFileSync(trace, text), {summary: mode !== 'values', writeLater: mode.endsWith('later')});

function recordValues() {
  const start = [0, 0, 0], goal = [0, 0, 1.5];
  let search = recorder.begin(start, null, '', undefined, {goals: [[9, 9, 9], goal], goal_radius: 0.5});
  search.setState(0);
  search.open(start, null, 2, 1.5);
  search.expand(start);
  search.setState('late');
  search.setPoint([1, 2, 3]);
  search.open(goal, start, 3.5, 0);
  search.path([start, goal]);

  recorder.setMap([[1, 1, Infinity, 99999, 1]], {cell_size: 16, edges: [[[2, 0], [4, 0], 5], [[0, 0], [4, 0], Infinity]]});
  recorder.edit([4, 0], Infinity);
  search = recorder.begin([8, 8], [24, 8], 'half \ud83d');
  search.open([8, 8], null, 0, NaN);
  search.expand([8, 8]);
  search.open([24, 8], [8, 8], Infinity, 0);
  search.path([[8, 8], [24, 8]]);
}

function fail() {
  recorder.setMap(['..']);
  const search = recorder.begin([0, 0], [1, 0]);
  search.open([0, 0], null, 0, 1);
  search.expand([0, 0]);
  if (mode.startsWith('throws')) throw new Error('The search has a bug.');
  for (const word = new Int32Array(new SharedArrayBuffer(4)); ; Atomics.wait(word, 0, 0, 1))
    if (mode !== 'stalls') search.expand([0, 0]);
}

if (mode === 'values') recordValues();
else fail();
