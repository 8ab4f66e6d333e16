#!/usr/bin/env bash
# record.sh PROGRAM CHECKOUT FOLDER has a release save one file of each kind into FOLDER.
# PROGRAM is the release's pathscope, and CHECKOUT its source.
set -euo pipefail
tests=$(cd "$(dirname "$0")/../.." && pwd)
pathscope=$(realpath "$1")
release=$(realpath "$2")
folder=$(realpath "$3")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
cp "$tests"/compatibility/record/{field.txt,roads.json} "$tests/data/cases/levels/tile-class.tmx" .

"$pathscope" convert field.txt "$folder/hexes.scene.json" --hex odd-r --terrain-rule mean \
    --turn-cost 5 --edge "0,4 9,1 5" --edge "1,1 2,1 blocked" --heuristic links
"$pathscope" convert tile-class.tmx "$folder/units.scene.json" --tile other=2 --agent-size 2 --save-unit ogre
"$pathscope" convert roads.json "$folder/roads.scene.json" --start gate --goal keep --edge "gate keep 3"
"$pathscope" convert roads.json "$folder/roads.graph.json" --start gate --goal keep

# A page that has only the element for the scene stands for the real one, which takes megabytes.
printf '<!doctype html>\n<script id="scene" type="text/plain"></script>\n' >pathscope.html
"$pathscope" convert "$folder/roads.scene.json" "$folder/roads.html" --page pathscope.html
"$pathscope" convert "$folder/hexes.scene.json" link --page https://example.org/ >"$folder/hexes.link"

"$pathscope" solve "$folder/hexes.scene.json" --trace "$folder/solve-hexes.jsonl"
"$pathscope" solve "$folder/roads.scene.json" --trace "$folder/solve-roads.jsonl"
mcs -out:Worlds.exe "$release/tests/recorders/Worlds.cs" "$release/src/recorders/PathscopeRecorder.cs"
mono Worlds.exe >"$folder/recorder-cs.jsonl"
node "$release/tests/recorders/worlds.js" >"$folder/recorder-js.jsonl"
PYTHONPATH=$release/src/recorders python3 -B "$tests/compatibility/record/record.py" >"$folder/recorder-py.jsonl"
