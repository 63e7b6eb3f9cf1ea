#!/usr/bin/env bash
# examples_test.sh PAGE BIN_DIR: runs the shell blocks of a manual page in order, in an empty directory.
set -euo pipefail
page=$1
PATH=$2:$PATH
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

# The lines that start with tools/ build the project; run_script_test.sh covers them.
commands=$(sed -n '/^```sh$/,/^```$/{/^```/d;/^tools\//d;p}' "$page")
grep -c '^ac3tool ' <<<"$commands"
bash -euxo pipefail -c "$commands"
