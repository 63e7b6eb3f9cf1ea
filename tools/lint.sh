#!/usr/bin/env bash
# Checks all code, tests too, with clang-format and clang-tidy. Needs the build that tools/test.sh makes.
set -euo pipefail
cd "$(dirname "$0")/.."
source tools/common.sh

install_packages "${lint_packages[@]}"
git ls-files -z '*.cpp' '*.hpp' | xargs -0 clang-format-22 --dry-run --Werror
# Every unit that the build compiles, less the generated OpenGL loader.
run-clang-tidy-22 -p build/test -quiet -j "$(nproc)" '\.cxx$' '^(?!.*/build/test/).*\.cpp$' 2>&1 |
    { grep -v -e ' warnings generated\.$' -e '^clang-tidy' || true; }
