#!/usr/bin/env bash
# Builds ac3 and runs every test; the window tests start their own Xvfb. Arguments go to CTest.
set -euo pipefail
cd "$(dirname "$0")/.."
source tools/common.sh

install_packages "${test_packages[@]}"
build_preset test
ctest --preset test --parallel "$(nproc)" "$@"
