#!/usr/bin/env bash
# Builds ac3 and times every feature beside a baseline. Arguments go to ac3bench.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
source "$root/tools/common.sh"

install_packages "${test_packages[@]}"
build_preset test >&2
"$root/build/test/bin/ac3bench" "$@"
