#!/usr/bin/env bash
# Builds the npm package and the wheel, installs them from the built files, and uses them in each way.
set -euo pipefail
root=$(cd "$(dirname "$0")/../../.." && pwd)
"$root/src/package/recorders.sh"
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

records() {
    local trace
    trace=$("$@")
    [[ $trace == *'{"path":[[0,0],[1,0]],"seconds":'* ]] || { echo "No search was recorded by: $*" >&2 && return 1; }
}

npm install --prefix . --offline --no-audit --no-fund --silent "$root"/build/packages/pathscope-recorder-*.tgz
names='{PathscopeRecorder, answerCheck, recordRot}'
game='const recorder = new PathscopeRecorder(text => console.log(text, answerCheck.name, recordRot.name));
recorder.setMap([".."]);
const find = recorder.wrap((start = [0, 0], goal = [0, 0]) => [start, goal]);
find([0, 0], [1, 0]).reverse();'
printf '%s\n' "import $names from 'pathscope-recorder';" "$game" >game.mjs
printf '%s\n' "const $names = require('pathscope-recorder');" "$game" >game.cjs
records node game.mjs
records node game.cjs

# A script of a page has no module, require or process.
in_page='require("vm").runInNewContext(fs.readFileSync("page.js", "utf8"), {console, performance})'
for entry in game.mjs game.cjs; do
    esbuild "$entry" --bundle --minify --platform=browser --outfile=page.js --log-level=warning
    records node -e "$in_page"
done
cat node_modules/pathscope-recorder/pathscope-{recorder,adapters}.js - <<<"$game" >page.js
records node -e "$in_page"

printf '%s\n' '// @ts-expect-error' 'find([0, 0], [1, 0], 3);' '// @ts-expect-error' 'recorder.position(1, "there");' |
    cat game.mjs - | tee typed.mts >typed.cts
"$root/build/typescript/node_modules/.bin/tsc" --strict --noEmit --module nodenext --target es2020 typed.mts typed.cts

/usr/bin/python3 -m venv --without-pip venv
/usr/bin/python3 -m pip --python venv/bin/python install --quiet --no-index "$root"/build/packages/pathscope_recorder-*.whl
cat >game.py <<'PYTHON'
import sys
from pathscope_recorder import Cell, Recorder

recorder = Recorder(sys.stdout)

@recorder.wrap
def find(start: Cell, goal: Cell) -> list[Cell]:
    return [start, goal]

find((0, 0), (1, 0))
PYTHON
records venv/bin/python game.py
# Strict checking also fails where a line is ignored for no reason.
echo 'find("here")  # type: ignore' >>game.py
mypy --strict --python-executable venv/bin/python game.py
