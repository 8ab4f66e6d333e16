// node calls.js MODE does what calls_check.py describes.
const assert = require('assert');
const fs = require('fs');
const {PathscopeRecorder, answerCheck} = require('../../../src/recorders/pathscope-recorder.js');

function play() {
  const recorder = new PathscopeRecorder(text => fs.writeFileSync(1, text), {writeLater: true, summary: true});
  recorder.setMap(['...', '...'], {cell_size: 10});
  const unit = {x: 5, y: 5};
  const find = recorder.wrap((/** @type {object} */ start, /** @type {object} */ goal) => [start, [15, 5], goal]);
  for (let frame = 0; frame < 107; frame++) {
    if (frame >= 100) unit.x++;
    recorder.position(7, unit);
    if (frame === 1) {
      recorder.agent = 7;
      find(unit, {x: 25, y: 5}).length = 0;
    }
    if (frame === 103) recorder.edit({x: 1, y: 1}, 0);
    if (frame >= 105) recorder.idle(7);
  }
}

function queue() {
  const recorder = new PathscopeRecorder(text => fs.writeFileSync(1, text));
  recorder.setMap(['.........']);
  const cells = Array.from({length: 9}, (_, x) => [x, 0]);
  /** @type {any[]} */
  const waiting = [];
  const ask = recorder.wrap((...args) => waiting.push(args[2]), {callback: true});
  for (let frame = 0; frame < 294; frame++) {
    recorder.frame = frame;
    for (const agent of {0: [1, 2], 291: [undefined]}[frame] ?? []) {
      recorder.agent = agent;
      ask(cells[0], cells[8], String);
    }
    if (frame === 290 || frame === 292) recorder.edit(cells[4], Number(frame === 292));
    if (frame === 200 || frame === 293) waiting.pop()(cells);
    recorder.position(1, 0.5, 0.5);
    recorder.position(2, 0.5 + Math.min(8, Math.max(0, frame - 200) / 10), 0.5);
  }
  recorder.setMap(['.........']);
  ask(cells[0], cells[8], String);
  recorder.setMap(['.........']);
  waiting.pop()(cells);
  const store = recorder.wrap((...args) => void waiting.push(args));
  for (let call = 0; call < 2; call++) store(cells[0], cells[8]);
}

/** @param {import('../../../src/recorders/pathscope-recorder.js').Settings} [settings] */
function recording(settings) {
  /** @type {any[]} */
  const lines = [];
  /** @type {string[]} */
  const warnings = [];
  const recorder = new PathscopeRecorder(text => lines.push(...text.trim().split('\n').map(line => JSON.parse(line))),
    {warn: message => warnings.push(message), ...settings});
  recorder.setMap(['...']);
  return {recorder, lines, warnings};
}

const PATH = [[0, 0], [1, 0], [2, 0]];
/** @type {(...args: any[]) => unknown} */
const findPath = () => PATH;

function checkArguments() {
  const {recorder, lines, warnings} = recording(), find = recorder.wrap(findPath);
  for (const args of [[0, 0, 2, 0], [[[0, 0, 0]], Float32Array.of(0, 0), {x: 2, y: 0, z: 0}, 99], [{x: 0, y: 0}, 2, 0], [0, 0, [2, 0]]]) {
    assert.strictEqual(find(...args), PATH);
    assert.deepStrictEqual(lines.splice(0).flatMap(({start, goal, path}) => path ?? [start, goal]), [[0, 0], [2, 0], ...PATH]);
  }
  for (let call = 0; call < 3; call++) assert.strictEqual(find(9, 0, 0, 2, 0), PATH);
  assert.deepStrictEqual([lines.length, warnings.length], [0, 1]);

  const unit = {id: 'orc', at: [0, 0], go: recorder.wrap(function (/** @type {number[]} */ goal) { return {cells: [goal]}; },
    {query(goal) { return [this.at, goal]; }, agent() { return this.id; }, path: result => result.cells})};
  unit.go([1, 0]);
  assert.deepStrictEqual([lines[0].agent, lines[1].path], ['orc', [[1, 0]]]);
  recorder.setGraph({nodes: [{id: 'a', at: [0, 0]}, {id: 4, at: [1, 0]}], edges: []});
  recorder.wrap((/** @type {unknown} */ a, /** @type {unknown} */ b) => [{id: a}, b])('a', 4);
  assert.deepStrictEqual([lines[2].agent, lines[3].path], [undefined, ['a', 4]]);
}

function checkMishaps() {
  const {recorder, lines, warnings} = recording(), error = new Error('No path.');
  /** @type {(result: () => unknown) => unknown} */
  const call = result => recorder.wrap(/** @type {typeof findPath} */ (result))(0, 0, 2, 0);
  assert.throws(() => call(() => { throw error; }), thrown => thrown === error);
  assert.strictEqual(call(() => 'left'), 'left');
  call(() => undefined);
  call(() => null);
  assert.deepStrictEqual(lines.filter(line => 'path' in line).map(line => line.status), ['threw', 'canceled', 'canceled', undefined]);
  recorder.position(1, NaN, 0);
  recorder.position(/** @type {any} */ ({}), 0, 0);
  recorder.position(1, {x: 0, y: 5, z: 1});
  assert.strictEqual(warnings.length, 5);

  lines.length = 0;
  /** @type {(x: number, ...others: number[]) => unknown} */
  const recursive = recorder.wrap((x, ...others) => (x < 2 ? recursive(x + 1, ...others) : PATH));
  recursive(0, 0, 2, 0);
  assert.strictEqual(lines.length, 2);
  recorder.write = () => { throw new Error('The disk is full.'); };
  for (let again = 0; again < 2; again++) assert.strictEqual(call(findPath), PATH);
  assert.match(warnings.slice(5).join(), /^[^,]*, so the recording has ended: Error: The disk is full.$/);
}

function checkNothing() {
  const {recorder, lines} = recording(), find = recorder.wrap((...args) => args[2].result);
  for (const result of [null, undefined, [], undefined, PATH, undefined]) find([0, 0], [2, 0], {result});
  recorder.wrap((...args) => args[2](null, PATH), {callback: true})([0, 0], [2, 0], String);
  assert.deepStrictEqual(lines.filter(line => 'path' in line).map(line => line.status === 'canceled'),
    [false, true, false, true, false, false, true]);
}

function checkPositions() {
  const {recorder, lines} = recording({tileSize: 16, plane: 'xz'});
  for (let frame = 0; frame < 12; frame++) {
    recorder.frame = 1000 + frame;
    recorder.position(1, frame < 10 ? 8 : 24, 99, 8);
  }
  assert.deepStrictEqual(lines.slice(1).map(line => [line.frame, ...line.at]), [[1000, 0.5, 0.5], [1009, 0.5, 0.5], [1010, 1.5, 0.5]]);
  for (let agent = 0; agent < 5000; agent++) recorder.position(recorder.frame = agent, 0, 0);
  assert(recorder.agents.tracks.size <= 1024);
}

async function checkWaiting() {
  // The clock moves only while the search waits.
  let now = 0;
  performance.now = () => now;
  const {recorder, lines} = recording(), error = new Error('No path.');
  const wait = () => new Promise(resolve => setTimeout(() => resolve(now += 100)));
  /** @type {(answer: () => unknown) => unknown} */
  const later = answer => recorder.wrap(/** @type {typeof findPath} */ (() => wait().then(answer)))(0, 0, 2, 0);
  assert.strictEqual(await later(findPath), PATH);
  await assert.rejects(async () => later(() => { throw error; }), thrown => thrown === error);
  const find = recorder.wrap((...args) => void wait().then(() => args[2](null, PATH)), {callback: true, path: (_, path) => path});
  assert.strictEqual(await new Promise(resolve => find([0, 0], [2, 0], (/** @type {unknown[]} */ ...args) => resolve(args[1]))), PATH);
  assert.deepStrictEqual(lines.filter(line => 'path' in line).map(line => [line.path, line.seconds]), [[PATH, 0], [null, 0], [PATH, 0]]);

  // Searches far apart, while no agent is reported, are not one frame's.
  recorder.position(1, 0, 0);
  for (const pause of [16, 0, 16]) {
    now += pause;
    recorder.wrap(findPath)(0, 0, 2, 0);
  }
  assert.deepStrictEqual(lines.filter(line => line.start).slice(-3).map(line => line.frame), [0, 0, 1]);
}

const mode = process.argv[2];
if (mode === 'play') play();
if (mode === 'queue') queue();
if (mode === 'asserts') for (const check of [checkArguments, checkMishaps, checkNothing, checkPositions, checkWaiting]) check();
if (mode === 'check') {
  answerCheck((map, [x, y], goal, search) => {
    process.stdout.write('thinking...');
    if (map[y][x] === '#') return null;
    search.open([x, y], null, 0, 1);
    search.expand([x, y]);
    return [{x, y}, goal];
  });
}
