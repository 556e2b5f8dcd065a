# shellcheck shell=bash
# What the scripts share: Debian packages, and the build. Source it.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
preset=${DRIFTMAP_PRESET:-release}

build_packages=(
    g++ cmake ninja-build pkgconf qt6-base-dev libqt6opengl6-dev qt6-qpa-plugins libglew-dev
    libglm-dev libegl-dev libegl-mesa0 libglx-mesa0 libgl1-mesa-dri libnetcdf-dev libhwy-dev
    libtbb-dev libcli11-dev nlohmann-json3-dev libudunits2-dev librandom123-dev libfmt-dev
    libproj-dev libhdf5-dev libdeflate-dev libkissfft-dev libpolyclipping-dev fonts-dejavu-core
)

# Everything goes to standard error, so that `scripts/run ... --json` prints JSON alone.
install_packages() {
    if ! command -v dpkg-query >/dev/null; then
        echo "This is not Debian. If the build fails, install your system's versions of: $*" >&2
        return
    fi
    local missing=() package as_root=()
    for package in "$@"; do
        [[ $(dpkg-query -W -f '${db:Status-Abbrev}' "$package" 2>/dev/null) == *[ih]i* ]] ||
            missing+=("$package")
    done
    ((${#missing[@]} > 0)) || return 0
    echo "Installing the missing Debian packages: ${missing[*]}" >&2
    ((EUID == 0)) || as_root=(sudo)
    "${as_root[@]}" apt-get update >&2
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -y --no-install-recommends "${missing[@]}" >&2
}

configure() {
    PATH=$PATH:/usr/local/cuda/bin cmake -S "$root" --preset "$preset" >&2 # where NVIDIA's packages put nvcc
}

# Builds the named targets.
build() {
    install_packages "${build_packages[@]}"
    [[ -f $root/build/$preset/build.ninja ]] || configure
    cmake --build "$root/build/$preset" --target "$@" | sed -u "/^ninja: no work to do/d" >&2
}
