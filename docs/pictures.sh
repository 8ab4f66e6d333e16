#!/usr/bin/env bash
# Regenerates every picture in docs/images.
set -euo pipefail
cd "$(dirname "$0")/.."
picture() { ./run --size 1440x900 --screenshot "docs/images/$1.png" "${@:2}"; }
mistake=(--heuristic manhattan --goal 23,9 --speed max)

./run --size 1200x675 --gif docs/images/window.gif --heuristic manhattan --goal 23,9
picture verdict "${mistake[@]}"
picture overestimates "${mistake[@]}" --color-by error
picture compare "${mistake[@]}" --compare "--heuristic octile"
picture tuning --tune --color-by load --step 0
picture audit tests/data/cases/searches/wrong/order-by-h.jsonl --step 10
picture presenting --size 1280x640 --lesson three-searches --present --step 150
