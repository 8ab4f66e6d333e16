#!/usr/bin/env bash
# Saves a picture of every screen of the window at four sizes, to be looked at.
# Usage: tests/screens.sh BUILD_FOLDER PICTURE_FOLDER [PART_OF_NAME]
set -euo pipefail
tests=$(realpath "$1/pathscope_tests")
mkdir -p "$2"
cd "$2"
PATHSCOPE_SCREENS=${3:-} xvfb-run --auto-servernum --server-args='-screen 0 1920x1440x24 -noreset' \
    "$tests" --test-suite=pictures --no-skip
