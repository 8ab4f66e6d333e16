#!/usr/bin/env bash
# Runs the Windows build's tests, commands and window under Wine. It needs a display.
set -euo pipefail
root=$(cd "$(dirname "$0")/../.." && pwd)
build=$root/build/windows
export WINEPREFIX=$build/wine WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe,winedbg.exe=' LC_ALL=C.UTF-8
scratch=$(mktemp -d)
trap 'wineserver -k || true; rm -rf "$scratch"' EXIT
trap 'echo "Failed on line $LINENO: $BASH_COMMAND" >&2' ERR

# Without a server that stays, each command would start Wine anew.
mkdir -p "$WINEPREFIX"
wineserver -p
wineboot --init >/dev/null 2>&1

for tests in pathscope_library_tests pathscope_thread_tests; do
    timeout -k 5 180 wine "$build/$tests.exe" </dev/null
done

# expect STATUS TEXT ARGUMENTS...
expect() {
    local status=0 output
    # Wine's own helpers would keep a pipe open long after the command has ended.
    wine "$build/pathscope.exe" "${@:3}" >"$scratch/output" 2>&1 </dev/null || status=$?
    output=$(<"$scratch/output")
    [[ $status == "$1" && $output == *"$2"* && $output != *$'\r'* ]] && return
    echo "pathscope ${*:3} gave $status and printed: $output" >&2
    return 1
}

# Tries a command every half second, for a minute at most.
eventually() {
    local end=$((SECONDS + 60))
    while ((SECONDS < end)); do
        "$@" >/dev/null 2>&1 && return
        sleep 0.5
    done
    return 1
}

folder='Spiel größe 地图'
mkdir "$scratch/$folder"
cd "$scratch"
printf 'S.#G\n....\n' >"$folder/уровень 1.txt"
printf 'S#G\n' >closed.txt
cp "$root/tests/data/cases/searches/wrong/order-by-h.jsonl" "$folder/spür.jsonl"
echo '<tileset><tile id="0"><properties><property name="collides" value="true"/></properties></tile></tileset>' >"$folder/瓦.tsx"
echo '<map width="2" height="1"><tileset firstgid="1" source="瓦.tsx"/><layer name="a"><data encoding="csv">1,2</data></layer></map>' >"$folder/é.tmx"
level="$folder\\уровень 1.txt"

expect 0 '"cost":44' solve "$level" --json --trace "$folder/след.jsonl"
expect 0 '' audit "$folder/след.jsonl"
expect 1 '' solve closed.txt
expect 2 "$folder\\nö.txt: cannot open it" solve "$folder\\nö.txt"
expect 2 'would overwrite the input' solve "$level" --trace "$folder/уровень 1.txt"
expect 1 order-by-h audit "$folder/spür.jsonl" --json
expect 0 '"searches":1' profile "$folder/spür.jsonl" --json
expect 0 '#.' convert "$folder/é.tmx" -
expect 0 '' convert "$level" "$folder/场景.json"
expect 0 '' convert "$level" "$folder/场景.json" --weight 2
expect 0 '' diagnose "$folder/场景.json" --weight 1
expect 0 '' bench "$level" --queries 20 --csv "$folder/ç.csv"
expect 0 '' tune "$level" --queries 20 --code "$folder/Größe.cs"
expect 0 '"status":"found"' "$level" --play --json --size 640x360 --screenshot "$folder/снимок.png" --gif "$folder/ü.gif"
for file in след.jsonl 场景.json ç.csv Größe.cs снимок.png ü.gif; do [ -s "$folder/$file" ]; done

cp "$build/checked_program.exe" "$folder/prüf.exe"
expect 1 'false-no-path' check --queries 20 --json -- "$folder\\prüf.exe"
expect 1 '<crash><a "b" c><><d e\><&>' check --queries 5 -- "$folder\\prüf.exe" crash 'a "b" c' '' "d e\\" '&'
expect 2 'cannot start' check -- nothing.exe

# The window follows a trace that its writer keeps open.
exec 3>"$folder/live.jsonl"
wine "$build/pathscope.exe" "$folder/live.jsonl" --follow --size 800x450 &
eventually xdotool search --name 'pathscope$'
cat "$folder/spür.jsonl" >&3
eventually xdotool search --name 'live.jsonl - pathscope'

# It opens a file through the system's dialog, and remembers that under AppData.
# A key that comes before its window is ready is lost, so each part is tried until it has worked.
ask_to_open() {
    xdotool search --name 'live.jsonl - pathscope' windowfocus mousemove --window %1 400 200 sleep 0.5 key ctrl+o sleep 1
    xdotool search --onlyvisible --name '^Open$'
}
choose_file() {
    if xdotool search --onlyvisible --name '^Open$' windowfocus sleep 1 key Home shift+End; then
        xdotool type "Z:${scratch//\//\\}\\closed.txt"
        xdotool key Return sleep 1
    fi
    xdotool search --name 'closed.txt - pathscope'
}
eventually ask_to_open
eventually choose_file
eventually grep closed.txt "$WINEPREFIX"/drive_c/users/*/AppData/Local/pathscope/recent.txt
echo "The commands and the window work under Wine."
