#!/usr/bin/env bash
# Has a release write the files that the compatibility tests read: record.sh CHECKOUT FOLDER
# CHECKOUT holds the release, built by its ./run. FOLDER holds the inputs and commands.txt, and
# gets the saved scenes, the traces and outputs.jsonl.
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
release=$(cd "$1" && pwd)
folder=$(cd "$2" && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
export PATH=$release/build:$PATH XDG_STATE_HOME=$scratch
cd "$folder"

# Converting a scene makes the release save it again.
for scene in *.scene.json; do
    pathscope convert "$scene" "$scratch/saved.json"
    cp "$scratch/saved.json" "$scene"
done

pathscope solve level.txt --trace solve.jsonl >/dev/null
pathscope solve level.txt --algorithm jps --trace solve-jps.jsonl >/dev/null
pathscope solve formula.scene.json --trace solve-options.jsonl >/dev/null
c++ -std=c++20 -I "$release/src" "$here/../api/recorder.cpp" -o "$scratch/recorder" \
    "$release"/build/src/pathscope/libpathscope_{trace,search,grid}.a
"$scratch/recorder" recorder-cpp.jsonl
mcs -out:"$scratch/Record.exe" "$here/Record.cs" "$release/src/recorders/PathscopeRecorder.cs"
mono "$scratch/Record.exe" recorder-cs.jsonl
node "$here/record.js" "$release/src/recorders/pathscope-recorder.js" >recorder-js.jsonl

cp -r . "$scratch/files"
cd "$scratch/files"
# shellcheck disable=SC2016 # The inner shell expands the variables.
xvfb-run --auto-servernum --server-args='-screen 0 1920x1200x24 -noreset' bash -c '
    grep "^[^#]" commands.txt | while read -r command; do
        output=$(pathscope $command --json)
        echo "{\"command\":\"$command\",\"exit_status\":$?,\"output\":$output}"
    done' | sed "s#$PWD/##g" >"$folder/outputs.jsonl"
