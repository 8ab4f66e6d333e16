// Writes a trace that uses every call of the JavaScript recorder whose file is the argument.
const {PathscopeRecorder} = require(process.argv[2]);

const recorder = new PathscopeRecorder(text => process.stdout.write(text));
recorder.setMap(['..', '.#']);
const found = recorder.begin([0, 0], [1, 0], 'guard "one"');
found.open([0, 0], null, 0, 10);
found.expand([0, 0]);
found.open([1, 0], [0, 0], 10, 0);
found.open([0, 1], [0, 0], 10, 14);
found.path([[0, 0], [1, 0]]);
recorder.begin([0, 0], [1, 1]).path(null);

recorder.setMap([[1, 2.5], [0, 1]], {moves: 4, corner_cutting: 'one-wall', costs: [1, Math.SQRT2]});
const gaveUp = recorder.begin([0, 0], [1, 1]);
gaveUp.open([0, 0], null, 0, Infinity, 7);
gaveUp.path(null, 'budget-spent');
