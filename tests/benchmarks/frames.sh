#!/usr/bin/env bash
# Prints the window's median frame time on a small and a huge map, playing and painting.
# Run it under a display: xvfb-run -s '-screen 0 1920x1200x24' tests/benchmarks/frames.sh
set -euo pipefail
program=$(dirname "$0")/../../build/pathscope
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
export XDG_STATE_HOME=$folder
figure() { sed -E 's/.*"frame_ms":([0-9.]+).*/\1/'; }

for side in 64 4096; do
    awk -v side=$side 'BEGIN { srand(1); for (y = 0; y < side; y++) {
        for (x = 0; x < side; x++) printf "%s", rand() < 0.2 ? "#" : "."; print "" } }' >"$folder/map.txt"
    playing=$("$program" "$folder/map.txt" --size 1440x900 --play --frames 200 --json | figure)

    "$program" "$folder/map.txt" --size 1440x900 --play --speed max --frames 500 --json >"$folder/out" &
    window=$(xdotool search --sync --name ' - pathscope')
    xdotool windowfocus --sync "$window" key w mousemove --window "$window" 500 300 mousedown 1
    for ((move = 0; ; move++)); do
        xdotool mousemove --window "$window" $((400 + move * 13 % 500)) $((200 + move / 2)) 2>/dev/null || break
        kill -0 $! 2>/dev/null || break
    done
    xdotool mouseup 1
    wait
    echo "${side}x$side: $playing ms playing, $(figure <"$folder/out") ms painting"
done
