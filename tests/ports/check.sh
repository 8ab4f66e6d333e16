#!/usr/bin/env bash
# Builds and tries one port: check.sh web, or check.sh windows
set -euo pipefail
root=$(cd "$(dirname "$0")/../.." && pwd)
cd "$root"
strict=(-DPATHSCOPE_BUILD_TESTS=ON -DPATHSCOPE_WARNINGS_AS_ERRORS=ON)

web() {
    third_party/install.sh browser
    ./run web "${strict[@]}"
    node build/web/pathscope_library_tests.js
    # One browser at a time, since each draws with the processor.
    node --test tests/ports/page_test.js
    node --test tests/ports/phone_test.js
    xvfb-run --auto-servernum --server-args='-screen 0 1280x900x24' node --test tests/ports/firefox_webkit_test.js
}

# A game may include the library after <windows.h>, whose macros replace some short names.
compile_after_windows_h() {
    cat >build/windows/after_windows_h.cpp <<END
#include <algorithm>
#include <windows.h>
#include <rpcndr.h>
$(cd src && git ls-files 'pathscope/*.[ch]pp' | xargs grep -h '^#include <[a-z_]*>$' | sort -u)
#define min(a, b) windows_min
#define max(a, b) windows_max
#define small char
$(cd src && git ls-files 'pathscope/*.hpp' | grep -v /detail/ | sed 's/.*/#include <&>/')
#include "src/pathscope/hosted/pathscope_overlay.cpp"
#include "src/pathscope/hosted/pathscope_gl.cpp"
END
    x86_64-w64-mingw32-g++-posix -std=c++20 -Wall -Wextra -Werror -fno-exceptions -fno-rtti -fsyntax-only \
        -I src -isystem build/sources/imgui -isystem build/windows/glad/include build/windows/after_windows_h.cpp
}

lint_windows_files() {
    local gcc
    gcc=$(dirname "$(x86_64-w64-mingw32-g++-posix -print-libgcc-file-name)")
    git ls-files 'src/*/windows/*.cpp' | xargs -P "$(nproc)" -I FILE clang-tidy-19 --quiet FILE -- \
        --target=x86_64-w64-mingw32 -std=c++20 -DNOMINMAX=1 -I src -isystem build/windows/headers \
        -isystem build/sources/imgui -isystem "$gcc/include/c++" -isystem "$gcc/include/c++/x86_64-w64-mingw32"
}

windows() {
    third_party/install.sh wine lint
    ./run windows "${strict[@]}" -DPATHSCOPE_OUTER_FLAGS=-Og
    if x86_64-w64-mingw32-objdump -p build/windows/pathscope.exe | grep 'DLL Name' |
        grep -viE ' (kernel32|msvcrt|user32|gdi32|shell32|comdlg32|imm32)\.dll'; then
        echo "pathscope.exe needs these libraries, which Windows does not have." >&2
        return 1
    fi
    compile_after_windows_h
    lint_windows_files
    x86_64-w64-mingw32-g++-posix -static tests/ports/checked_program.cpp -o build/windows/checked_program.exe
    xvfb-run --auto-servernum --server-args='-screen 0 1600x1000x24' tests/ports/under_wine.sh
}

case ${1:-} in
web | windows) "$1" ;;
*) echo "Say web or windows." >&2 && exit 2 ;;
esac
