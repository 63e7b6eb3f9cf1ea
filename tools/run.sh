#!/usr/bin/env bash
# Builds ac3, extracts SOURCE (by default the demo disc) with PNGs, draws each sky and opens the viewer.
# AC3_OUT names the output directory; AC3_BIN names a directory of built programs, and skips the build.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
source "$root/tools/common.sh"

if (($# > 1)) || [[ ${1-} == -* ]]; then
    echo "Usage: tools/run.sh [SOURCE]" >&2
    exit 2
fi
if (($# == 1)) && [[ ! -e $1 ]]; then
    echo "run.sh: $1 does not exist" >&2
    exit 1
fi

if [[ -z ${AC3_BIN-} ]]; then
    packages=("${build_packages[@]}")
    if [[ -f ${1-} ]] && cmp -s -n 8 "$1" <(printf MComprHD); then
        packages+=("${chd_packages[@]}")
    fi
    install_packages "${packages[@]}"
    build_preset release
fi
bin=${AC3_BIN:-$root/build/release/bin}
out=${AC3_OUT:-$root/out}

if (($# == 0)); then
    results=$out/demo
    source=$results/demo.cue
    [[ -e $source ]] || "$bin/ac3tool" demo "$results"
else
    # Two discs of one name, or one disc before and after a change, must not share their results.
    source=$1
    identity=$({ realpath -- "$source" && stat -L -c '%s %y' -- "$source" "${source%.*}".* 2>/dev/null || true; } | cksum)
    name=$(basename -- "$source")
    results=$out/${name%.*}-${identity%% *}
fi

# A corrupt node does not stop the other steps; the exit status reports it at the end.
status=0
"$bin/ac3tool" info "$source" || status=1
skies=$("$bin/ac3tool" missions "$source" 2>/dev/null) || [[ -n $skies ]] || exit 1

if [[ -n $(ls "$results/files" 2>/dev/null) ]]; then
    echo "Keeping the files of an earlier run; move them away to extract again."
else
    "$bin/ac3tool" extract "$source" -o "$results/files" --png || status=1
fi
while read -r sky _; do
    [[ $sky == - ]] && choice=() || choice=(--mission="$sky")
    image=$results/skies/sky${choice:+-${sky//[^A-Za-z0-9_]/_}}.png
    [[ -e $image ]] || "$bin/ac3tool" sky render "$source" "${choice[@]}" -o "$image" --json >/dev/null || status=1
done < <(tail -n +2 <<<"$skies")

echo
echo "Files:    $results/files"
[[ ! -d $results/skies ]] || echo "Skies:    $results/skies"
echo "Programs: $bin"
if [[ -n ${DISPLAY-}${WAYLAND_DISPLAY-} ]]; then
    "$bin/ac3view" "$source" || status=1
else
    echo "There is no display, so the viewer was not opened."
fi
exit "$status"
