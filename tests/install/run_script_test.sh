#!/usr/bin/env bash
# run_script_test.sh SOURCE_DIR BIN_DIR: tools/run.sh with and without a source, twice.
set -euo pipefail
run=$1/tools/run.sh
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
export AC3_BIN=$2 AC3_OUT=$work/out
unset DISPLAY WAYLAND_DISPLAY

"$run" | grep "^Files: *$work/out/demo/files"
echo mine | tee out/demo/files/0005/0000.sky >out/demo/skies/sky-5.png
rm out/demo/skies/sky-6.png
"$run"
[[ $(cat out/demo/files/0005/0000.sky out/demo/skies/sky-5.png) == $'mine\nmine' ]]
[[ -s out/demo/skies/sky-6.png && -s out/demo/files/0005/0014/0000.png ]]

cp out/demo/files/0006/0000.sky 'a $(loose) one.sky'
"$run" 'a $(loose) one.sky'
ls out/'a $(loose) one'-*/skies/sky.png

head -c 700000 out/demo/demo.bin >truncated.bin
if "$run" truncated.bin; then
    echo "A truncated disc must give status 1." >&2
    exit 1
fi
ls out/truncated-*/skies/sky-5.png
