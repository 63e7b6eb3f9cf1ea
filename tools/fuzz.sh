#!/usr/bin/env bash
# Runs each libFuzzer target for SECONDS (by default 600). Corpora and findings stay in build/fuzz/corpus.
set -euo pipefail
cd "$(dirname "$0")/.."
source tools/common.sh

install_packages "${test_packages[@]}" "${lint_packages[@]}"
build_preset fuzz
for target in build/fuzz/bin/fuzz_*; do
    corpus=build/fuzz/corpus/$(basename "$target")
    mkdir -p "$corpus"
    "$target" "$corpus" -max_total_time="${1:-600}" -timeout=30 -artifact_prefix="$corpus-"
done
