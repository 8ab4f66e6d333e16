name: Test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  # Debian 12 has the versions that the project is tested with.
  linux:
    runs-on: ubuntu-latest
    container: debian:12
    strategy:
      fail-fast: false
      matrix:
        stages:
          - format scripts lint file_by_file
          - test git_url package newest_imgui
          - sanitizers threads
          - web
          - windows
    steps:
      - run: apt-get update -qq && apt-get install -y -qq git ca-certificates bzip2 curl
      - uses: actions/checkout@v4
      - run: git config --global --add safe.directory '*'
      - uses: mamba-org/setup-micromamba@v2
      - run: .ci/run ${{ matrix.stages }}

  # Neither of the other systems has a package of the Inter typeface.
  fonts:
    runs-on: ubuntu-latest
    steps:
      - run: sudo apt-get update -qq && sudo apt-get install -y -qq fonts-inter
      - uses: actions/upload-artifact@v4
        with:
          name: fonts
          path: |
            /usr/share/fonts/opentype/inter/Inter-Regular.otf
            /usr/share/fonts/opentype/inter/Inter-SemiBold.otf

  vcpkg:
    needs: fonts
    strategy:
      fail-fast: false
      matrix:
        include:
          - os: windows-latest
            flags: -DVCPKG_TARGET_TRIPLET=x64-windows-static '-DCMAKE_MSVC_RUNTIME_LIBRARY=MultiThreaded$<$<CONFIG:Debug>:Debug>'
            program: build/Release/pathscope.exe
          - os: macos-latest
            flags: -DCMAKE_BUILD_TYPE=Release
            program: build/pathscope
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          name: fonts
          path: build-fonts
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - run: pip install glad2
      - run: git clone --depth 1 https://github.com/microsoft/vcpkg build-vcpkg
      - run: >-
          cmake -S . -B build ${{ matrix.flags }} -DCMAKE_UNITY_BUILD=ON
          "-DCMAKE_TOOLCHAIN_FILE=$GITHUB_WORKSPACE/build-vcpkg/scripts/buildsystems/vcpkg.cmake"
          "-DVCPKG_MANIFEST_DIR=$GITHUB_WORKSPACE/third_party"
          "-DPATHSCOPE_FONTS=$GITHUB_WORKSPACE/build-fonts"
      - run: cmake --build build --config Release --parallel 3
      - run: ctest --test-dir build --build-config Release --output-on-failure
      - run: ${{ matrix.program }} solve tests/data/cases/wall.txt --start 0,4 --goal 4,4
