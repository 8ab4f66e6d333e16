#!/usr/bin/env bash
# Builds the npm package and the Python wheel of the recorders into build/packages.
set -euo pipefail
cd "$(dirname "$0")/../.."
third_party/install.sh scripts
version=$(sed -n 's/^project(pathscope VERSION \([0-9.]*\).*/\1/p' CMakeLists.txt)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
mkdir -p build/packages
rm -f build/packages/pathscope[-_]recorder-*
cp -r src/package/npm src/package/python "$scratch"
sed -i "s/@VERSION@/$version/" "$scratch/npm/package.json" "$scratch/python/pyproject.toml"

scripts=(src/recorders/pathscope-recorder.js src/recorders/pathscope-adapters.js)
cp LICENSE "${scripts[@]}" "$scratch/npm"
# The ES module is both files, with their last two lines turned into an export.
sed -e 's/^if (typeof module .*) module.exports = /export /' -e '/^else Object.assign(globalThis/d' \
    "${scripts[@]}" >"$scratch/npm/index.mjs"
cp "$scratch/npm/index.d.ts" "$scratch/npm/index.d.mts"
build/typescript/node_modules/.bin/tsc --allowJs --declaration --emitDeclarationOnly --strict --skipLibCheck \
    --target es2020 --module commonjs --types node --typeRoots build/typescript/node_modules/@types \
    --outDir "$scratch/npm" "${scripts[@]}"
npm pack --silent --pack-destination build/packages "$scratch/npm" >/dev/null

mkdir "$scratch/python/pathscope_recorder"
cp LICENSE "$scratch/python"
cp src/recorders/pathscope_recorder.py "$scratch/python/pathscope_recorder/__init__.py"
touch "$scratch/python/pathscope_recorder/py.typed"
# Debian's packages are for its own Python, which need not be the first on the path.
/usr/bin/python3 -m build --wheel --no-isolation --outdir build/packages "$scratch/python" >/dev/null
ls build/packages/pathscope[-_]recorder-*
