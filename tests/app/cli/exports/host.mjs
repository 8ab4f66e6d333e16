// Plays the scripts of pathfinder_runs_test.cpp on exported pathfinders: node host.mjs NAME.mjs...
import {readFileSync} from 'node:fs';
import {pathToFileURL} from 'node:url';

for (const file of process.argv.slice(2)) {
  const exported = await import(pathToFileURL(file).href);
  const [size, costs, ...steps] = readFileSync(file.replace(/\.m?js$/, '.script'), 'utf8')
    .trim().split('\n').map(line => line.split(' ').map(Number));
  const finder = new (exported.default ?? exported).TunedPathfinder(size[0], size[1], costs);
  for (const step of steps) {
    if (step.length === 3) {
      finder.setCost(...step);
      continue;
    }
    const table = finder.table, count = finder.findPath(...step);
    console.log(finder.cost, finder.expanded, +(finder.table !== table), ...finder.path.subarray(0, 2 * count));
  }
}
