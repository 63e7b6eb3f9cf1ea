# shellcheck shell=bash
# Shared by the other scripts: the Debian 12 packages that the project needs, the toolchain check and the build.
# shellcheck disable=SC2034

build_packages=(
    make ninja-build pkg-config
    libcli11-dev libfmt-dev libglm-dev libisal-dev libspng-dev libstb-dev libtbb-dev
    libminizip-dev libuv1-dev libxxhash-dev tao-pegtl-dev nettle-dev nlohmann-json3-dev zlib1g-dev fonts-inter
    libsdl2-dev libgl1-mesa-dri libimgui-dev python3-glad fonts-jetbrains-mono
)
chd_packages=(mame-tools)
test_packages=(
    "${build_packages[@]}" "${chd_packages[@]}" catch2 time dpkg-dev file
    fonts-vlgothic xvfb xauth xdotool imagemagick genisoimage bchunk xdelta3 freedoom deutex chocolate-doom crispy-doom
    ffmpeg libimage-exiftool-perl
)
lint_packages=(clang-22 clang-format-22 clang-tidy-22 libclang-rt-22-dev git)

# Exits unless `program`, whose version is `actual`, has at least the version `required`.
require_version() {
    local name=$1 required=$2 program=$3 actual=$4
    [[ -n $actual ]] && printf '%s\n' "$required" "$actual" | sort --version-sort --check=quiet && return
    echo "ac3 needs $name $required or later, but '$program' is ${actual:+version }${actual:-not on PATH}." >&2
    echo "Debian 12's own package is too old: put $name $required first on PATH (see docs/building.md)." >&2
    exit 1
}

check_toolchain() {
    require_version GCC 16 "${CXX:-g++}" "$("${CXX:-g++}" -dumpversion 2>/dev/null)"
    require_version CMake 4.4 cmake "$(cmake --version 2>/dev/null | sed -n '1s/^cmake version //p')"
}

# Checks the toolchain, then installs and names those of the given packages that are missing.
install_packages() {
    check_toolchain
    if ! command -v apt-get >/dev/null; then
        echo "This system has no apt-get. Make sure that it has its own versions of: $*" >&2
        return
    fi
    local package missing=() as_root=()
    for package in "$@"; do
        dpkg-query -W -f='${db:Status-Status}\n' "$package" 2>/dev/null | grep -x installed >/dev/null ||
            missing+=("$package")
    done
    ((${#missing[@]} > 0)) || return 0
    echo "Installing ${missing[*]}" >&2
    ((EUID == 0)) || as_root=(sudo)
    "${as_root[@]}" apt-get update -qq
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -y -qq --no-install-recommends "${missing[@]}" >/dev/null
}

# Configures and builds a CMake preset. Ninja's default of two more jobs than cores only costs memory here.
build_preset() {
    (cd "$(dirname "${BASH_SOURCE[0]}")/.." &&
        CXX=${CXX:-g++} cmake --preset "$1" --log-level=WARNING >/dev/null &&
        cmake --build --preset "$1" --parallel "$(nproc)")
}
