#!/usr/bin/env bash
# toolchain_check_test.sh SOURCE_DIR: tools/run.sh stops at an outdated compiler or CMake and names the requirement.
set -euo pipefail
checkout=$1
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
unset AC3_BIN CXX

expect_refusal() {
    local program=$1 version_output=$2 expected=$3
    mkdir "$work/$program"
    printf '#!/bin/sh\necho %s\n' "$version_output" >"$work/$program/$program"
    chmod +x "$work/$program/$program"
    if PATH=$work/$program:$PATH "$checkout/tools/run.sh" 2>"$work/errors"; then
        echo "run.sh accepted $program $version_output" >&2
        exit 1
    fi
    grep -F "$expected" "$work/errors"
}

expect_refusal g++ 12 "needs GCC 16 or later, but 'g++' is version 12."
expect_refusal cmake "cmake version 3.25.1" "needs CMake 4.4 or later, but 'cmake' is version 3.25.1."
