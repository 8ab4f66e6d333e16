#!/usr/bin/env bash
# Builds pathscope as games and packages do, after ./run test: check.sh STAGE
set -euo pipefail
root=$(cd "$(dirname "$0")/../.." && pwd)
work=$root/build-hosts
installed=$work/installed
strict='-Wall -Wextra -Werror -fno-exceptions -fno-rtti'
"$root/third_party/install.sh" build headless hosts
mkdir -p "$work"

configure() {
    local source=$1 name=$2
    shift 2
    cmake -S "$source" -B "$work/$name" -G Ninja -DCMAKE_UNITY_BUILD=ON -DCMAKE_UNITY_BUILD_BATCH_SIZE=48 \
        -DCMAKE_BUILD_TYPE=None -DCMAKE_CXX_FLAGS="$strict" --log-level=WARNING "$@" >/dev/null
}

build() {
    configure "$@"
    cmake --build "$work/$2" --parallel "$(nproc)" -- --quiet
}

# The example must run, leave the host as it was, and record a search that passes the audit.
game() {
    build "$root/tests/embedding" "$@"
    cd "$work/$1"
    xvfb-run --auto-servernum --server-args='-screen 0 1280x800x24' ./game --test
    "$root/build/pathscope" audit game.jsonl
}

# FetchContent adds pathscope as a subdirectory, so this tries both ways.
git_url() {
    game git -DGAME_GETS_PATHSCOPE_BY=git -DGAME_USES_SHADER=ON -DCMAKE_CXX_COMPILER=clang++-19 \
        -DPATHSCOPE_WARNINGS_AS_ERRORS=ON -DPATHSCOPE_URL="file://$root" -DPATHSCOPE_TAG="$(git -C "$root" rev-parse HEAD)"
    if grep -E 'CLI11|nlohmann|fmt_DIR|pugixml|ZSTD|MUPARSER|GLAD|STB|FONT' CMakeCache.txt; then
        echo "As a subproject, pathscope looked for the app's dependencies." >&2
        return 1
    fi
}

# In a unity build, a file can lean on another's includes and definitions. A game may compile the
# library without one, so each of its files is also checked alone, or each under the folder given.
# The large outside headers are precompiled, which makes that several times as quick.
file_by_file() {
    configure "$root" plain -DCMAKE_UNITY_BUILD=OFF -DCMAKE_CXX_COMPILER=clang++-19 -DCMAKE_CXX_FLAGS= \
        -DPATHSCOPE_WARNINGS_AS_ERRORS=ON
    cd "$work/plain"
    printf '#include <%s>\n' algorithm chrono filesystem fstream functional future map memory random \
        unordered_map nlohmann/json.hpp >outside.hpp
    clang++-19 -std=c++20 -Wno-deprecated-declarations -fpch-instantiate-templates -x c++-header outside.hpp -o outside.pch
    ninja -t commands all pathscope_web_for_lint | grep -F -e " -c $root/${1:-src/pathscope}/" |
        sed 's/ -fPIC / /; s/$/ -fsyntax-only -include-pch outside.pch -Wno-unused-command-line-argument/' |
        xargs -d '\n' -n 1 -P "${JOBS:-$(nproc)}" sh -c
}

package() {
    rm -rf "$installed" "$work"/*.deb
    cpack --config "$root/build/CPackConfig.cmake" -B "$work" >/dev/null
    dpkg-deb --extract "$work"/pathscope_*.deb "$installed"
    cd "$installed"
    echo 'S.#G
....' >level.txt
    usr/bin/pathscope solve level.txt
    xvfb-run --auto-servernum usr/bin/pathscope level.txt --play --screenshot level.png
    if grep -rlF "$root" usr; then
        echo "These installed files name the checkout." >&2
        return 1
    fi
    source usr/share/bash-completion/completions/pathscope
    COMP_WORDS=(pathscope tune --heuristic land) COMP_CWORD=3 && _pathscope usr/bin/pathscope
    [ "${COMPREPLY[*]}" = landmarks ]
    COMP_WORDS=(pathscope tune --max-la) COMP_CWORD=2 && _pathscope usr/bin/pathscope
    [ "${COMPREPLY[*]}" = --max-landmarks ]
    game package -DGAME_GETS_PATHSCOPE_BY=package -DCMAKE_PREFIX_PATH="$installed/usr"
}

newest_imgui() {
    if ! command -v micromamba >/dev/null; then
        echo "Skipped: the newest Dear ImGui comes from conda-forge, through micromamba." >&2
        return
    fi
    [ -d "$work/conda" ] || micromamba create -y -q -p "$work/conda" -c conda-forge imgui libvulkan-headers
    # Only the overlay sees Dear ImGui, so the layers below it come ready-built.
    rm -rf "$work/prefix"
    cmake --install "$root/build" --prefix "$work/prefix" >/dev/null
    game newest -DGAME_USES_SHADER=ON -DGAME_GETS_PATHSCOPE_BY=package \
        -DCMAKE_PREFIX_PATH="$work/conda;$work/prefix" \
        -DCMAKE_EXE_LINKER_FLAGS="-L$work/conda/lib -Wl,-rpath,$work/conda/lib"
}

case ${1:-} in
git_url | file_by_file | package | newest_imgui) "$@" ;;
*) echo "Unknown stage. .ci/run --list names the stages." >&2 && exit 2 ;;
esac
