// node --single-threaded wrapping.js
// Measures what wrap() and position() cost the game, in processor time during the frames, with writing later.
const {PathscopeRecorder} = require('../../../src/recorders/pathscope-recorder.js');

const CALLS_A_FRAME = 500, FRAMES = 200, ROUNDS = 7;

/** @type {(name: string, prepare: (recorder: PathscopeRecorder) => (unit: number, frame: number) => unknown) => void} */
function measure(name, prepare) {
  const recorder = new PathscopeRecorder(() => {}, {writeLater: true});
  recorder.setMap(['..']);
  const call = prepare(recorder), rounds = [];
  for (let round = 0, frame = 0; round < ROUNDS; round++) {
    let microseconds = 0;
    for (const end = frame + FRAMES; frame < end; frame++) {
      const began = process.cpuUsage();
      for (let unit = 0; unit < CALLS_A_FRAME; unit++) call(unit, frame);
      const {user, system} = process.cpuUsage(began);
      microseconds += user + system;
      recorder.flush();
    }
    rounds.push(microseconds / (FRAMES * CALLS_A_FRAME));
  }
  console.log(`${name.padEnd(28)} ${rounds.sort((a, b) => a - b)[ROUNDS >> 1].toFixed(2)} microseconds`);
}

for (const length of [0, 50]) {
  measure(`wrap, a path of ${length} cells`, recorder => {
    const path = Array.from({length}, (_, x) => ({x, y: 0})), start = {x: 0, y: 0}, goal = {x: 1, y: 0};
    const find = recorder.wrap((/** @type {object[]} */ ..._) => path);
    return unit => {
      recorder.agent = unit;
      return find(start, goal);
    };
  });
}
for (const speed of [0, 0.05])
  measure(`position, ${speed} cells a frame`, recorder => (unit, frame) => recorder.position(unit, 0.5 + speed * frame, unit));
