#!/usr/bin/env bash
# Regenerates every picture in docs/images.
set -euo pipefail
cd "$(dirname "$0")/.."
picture() { ./run --size 1440x900 --screenshot "docs/images/$1.png" "${@:2}"; }
mistake=(--heuristic manhattan --goal 23,9 --speed max)

picture window --heuristic manhattan --step 215
picture verdict "${mistake[@]}"
picture overestimates "${mistake[@]}" --color-by error
picture compare "${mistake[@]}" --compare "--heuristic octile"
