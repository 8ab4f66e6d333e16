#!/usr/bin/env bash
# Regenerates every picture in docs/images.
set -euo pipefail
cd "$(dirname "$0")/.."
picture() { ./run --size 1440x900 --screenshot "docs/images/$1.png" "${@:2}"; }
mistake=(--heuristic manhattan --goal 23,9 --speed max)

./run --size 1280x720 --gif docs/images/window.gif --heuristic manhattan
picture start --size 1280x720 --speed max
picture tree --step 25 --show labels,arrows,tree
picture verdict "${mistake[@]}"
picture tuning --lesson keep --tune --color-by load --step 0
picture audit tests/data/cases/searches/wrong/order-by-h.jsonl --step 10
picture presenting --size 1280x640 --lesson three-searches --present --step 150
picture tiles --lesson example-level

# The built-in example session is recorded anew, and the program built again to embed it.
build/pathscope_siege build/siege.jsonl
zstd -19 <build/siege.jsonl >src/app/window/project/siege.jsonl.zst
cmake --build build --target pathscope
# Without a display ./run would add --play, which opens a search in place of the replay.
xvfb-run --auto-servernum --server-args='-screen 0 1920x1200x24' build/pathscope --size 1440x900 \
    --screenshot docs/images/replay.png --lesson example-session

# The icon of the Windows program. This needs librsvg2-bin and icoutils.
for side in 16 32 48 256; do rsvg-convert --width $side src/package/pathscope.svg --output build/icon$side.png; done
icotool --create --output src/package/pathscope.ico build/icon{16,32,48}.png --raw build/icon256.png
