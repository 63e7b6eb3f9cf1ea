#!/usr/bin/env bash
# installed_test.sh prefix|deb SOURCE_DIR BUILD_DIR: runs the main job from an installation that has been moved.
set -euo pipefail
method=$1 checkout=$2 build=$3
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

if [[ $method == deb ]]; then
    cpack --config "$build/CPackConfig.cmake" -B package
    dpkg-deb --field package/*.deb Depends | grep libspng
    dpkg-deb --extract package/*.deb root
    mv root/usr moved
    # The loader must find only the C++ runtime that Debian 12's own package provides.
    mkdir stock_runtime
    ln -s "$(dpkg-query --listfiles libstdc++6 | grep -m1 '/libstdc++\.so\.6\.0\.')" stock_runtime/libstdc++.so.6
    ln -s "$(dpkg-query --listfiles libgcc-s1 | grep -m1 '/libgcc_s\.so\.1$')" stock_runtime/
    export LD_LIBRARY_PATH=$work/stock_runtime
    ldd moved/bin/ac3tool | grep "$LD_LIBRARY_PATH/libstdc++"
else
    cmake --install "$build" --prefix "$work/first" >/dev/null
    mv first moved
fi

for program in moved/bin/*; do
    name=$(basename "$program")
    "$program" --version
    grep -i "^\.TH $name" "moved/share/man/man1/$name.1"
    grep "^complete .* $name" "moved/share/bash-completion/completions/$name"
done
[[ ! -e moved/bin/ac3view ]] || grep Exec=ac3view moved/share/applications/ac3view.desktop

moved/bin/ac3tool demo .
moved/bin/ac3tool extract demo.cue -o files --png
moved/bin/ac3tool sky render demo.cue -m 5 -o expected.png
[[ -s files/0005/0014/0000.png ]]
# The error is thrown inside a parallel loop, so it unwinds through oneTBB's shared library.
mkdir -p blocked/0005/0000.sky
status=0
moved/bin/ac3tool extract demo.cue -o blocked || status=$?
((status == 1))
[[ $method == prefix ]] || exit 0

code_block() { sed -n "/^\`\`\`$1\$/,/^\`\`\`\$/{//!p}" "$checkout/docs/library.md"; }
mkdir example
code_block cmake >example/CMakeLists.txt
code_block cpp >example/skies.cpp
cmake -S example -B example/build -G Ninja -DCMAKE_PREFIX_PATH="$work/moved"
cmake --build example/build
example/build/skies demo.cue | grep '^5 .*: zenith #'
cmp sky5.png expected.png
