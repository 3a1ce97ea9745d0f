#!/usr/bin/env bash
# Installs a release's Debian packages in this system, uses each, and removes them. Needs root.
# Usage: debian.sh RELEASE_FOLDER
# shellcheck disable=SC2046 # pkg-config's flags are lists of words
set -euo pipefail

release=$(realpath "$1")
project=$(realpath "$(dirname "$0")/../consumer/project")
unset LD_LIBRARY_PATH PKG_CONFIG_PATH MAKEFLAGS
export DEBIAN_FRONTEND=noninteractive

fail() {
    echo "debian.sh: $*" >&2
    exit 1
}

apt_get() {
    apt-get -y -qq -o DPkg::Lock::Timeout=300 -o Dpkg::Use-Pty=0 "$@" >/dev/null
}

# What the loader, pkg-config and the compiler give to a program that asks for FFTW.
system_fftw() {
    ldconfig -p | grep fftw
    pkg-config --cflags --libs fftw3 fftw3f
    cc -M "$project/fftw.c" | grep -o '[^ ]*fftw3\.h'
}

replacement_flags() {
    PKG_CONFIG_PATH=/usr/lib/gyre-fftw/pkgconfig pkg-config --cflags --libs fftw3 fftw3f
}

check_dependencies() {
    local package depends
    for package in "${packages[@]}"; do
        depends=$(dpkg-deb --field "$release/$package"_*.deb Depends)
        echo "$package: $depends"
        [[ $package == *-dev || $depends == *libc6* ]] || fail "$package lacks the C library"
        [[ $package != gyre-audio || $depends == *libavcodec* ]] || fail "$package lacks FFmpeg"
        [[ $package != *mpi* || $depends == *mpi* ]] || fail "$package lacks MPI"
        [[ $package == gyre-audio || $depends != *libav* ]] || fail "$package needs FFmpeg"
        [[ $package == *mpi* || $depends != *mpi* ]] || fail "$package needs MPI"
        [[ $depends != *libfftw3* ]] || fail "$package needs FFTW"
    done
}

check_command() {
    apt_get install --no-install-recommends "$release"/{libgyre0,gyre}_*.deb
    /usr/bin/gyre plan 64
    apt_get install --no-install-recommends "$release"/*.deb
    ffmpeg -loglevel error -f lavfi -i sine=1000:sample_rate=8000:duration=1 tone.flac
    /usr/bin/gyre spectrum tone.flac spectrum.csv
    tail -n +2 spectrum.csv | sort -t, -gk2 | awk -F, 'END { exit $1 != 1000 }' ||
        fail "the spectrum of a tone peaks elsewhere"
}

check_library() {
    cmake -S "$project" -B library >/dev/null
    cmake --build library >/dev/null
    library/with_shared
    library/with_static
    cc "$project/main.c" -o by_pkg_config $(pkg-config --cflags --libs gyre)
    ./by_pkg_config
}

check_mpi() {
    local on_two=(mpiexec --allow-run-as-root --oversubscribe --mca pml ob1 --mca btl 'self,vader'
        --mca oob_tcp_if_include lo -n 2)
    mpicc "$project/distributed.c" -o distributed $(pkg-config --cflags --libs gyre_mpi)
    "${on_two[@]}" ./distributed
    mpicc "$project/fftw_distributed.c" -o fftw_distributed -lfftw3_mpi $(replacement_flags)
    "${on_two[@]}" ./fftw_distributed
}

# The program succeeds only on Gyre.
check_fftw() {
    [[ $(system_fftw) == "$fftw_before" ]] || fail "the system's FFTW is shadowed"
    ! grep -s fftw3 /var/lib/dpkg/info/*gyre*.shlibs || fail "dpkg would take Gyre for FFTW"
    cc "$project/fftw.c" -o for_fftw -lfftw3_threads -lfftw3 -lfftw3f
    ! ./for_fftw || fail "a program got Gyre in FFTW's place unasked"
    LD_LIBRARY_PATH=/usr/lib/gyre-fftw ./for_fftw
    cc "$project/fftw.c" -o for_gyre -lfftw3_threads $(replacement_flags)
    ./for_gyre
}

packages=("$release"/*.deb)
packages=("${packages[@]##*/}")
packages=("${packages[@]%%_*}")
for package in "${packages[@]}"; do
    ! dpkg --status "$package" &>/dev/null || fail "$package is installed, and would be removed"
done
check_dependencies
fftw_before=$(system_fftw)

work=$(mktemp -d)
trap 'rm -rf "$work"; dpkg --purge "${packages[@]}" &>/dev/null' EXIT
cd "$work"
check_command
check_library
check_mpi
check_fftw

apt_get purge "${packages[@]}"
! compgen -G '/usr/*/*gyre*' || fail "removing the packages left these files"
echo "The Debian packages work"
