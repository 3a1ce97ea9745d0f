#!/bin/bash
# Puts the benchmark's peers under DIR, for `gyre_bench --peers DIR`: those named, or all three.
#   fftw   FFTW with its widest x86 kernels, compiled from Debian's source
#   mkl    Intel MKL, from PyPI
#   ipp    Intel IPP, from PyPI
# A peer that is already there is kept. The system is left unchanged.
# Needs pip, and for FFTW Debian or a derivative, with a C compiler and make.
set -euo pipefail

usage() {
    echo "usage: $0 DIR [fftw] [mkl] [ipp]" >&2
    exit 2
}

[[ $# -ge 1 && $1 != -* ]] || usage
names=("${@:2}")
((${#names[@]})) || names=(fftw mkl ipp)
for name in "${names[@]}"; do
    [[ $name =~ ^(fftw|mkl|ipp)$ ]] || usage
done
mkdir -p "$1"
peers=$(realpath "$1")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# Unpacks FFTW's source package in $work/source, through a private copy of apt's own sources.
fetch_fftw() {
    mkdir -p "$work/lists/partial" "$work/cache" "$work/source"
    # shellcheck disable=SC2016 # apt expands these fields
    apt-get indextargets --no-release-info --format '$(REPO_URI) $(RELEASE) $(COMPONENT)' \
        'Created-By: Packages' | sort -u | sed 's/^/deb-src /' >"$work/sources.list"
    local apt=(apt-get -qq -o "Dir::Etc::SourceList=$work/sources.list" -o Dir::Etc::SourceParts=-
        -o "Dir::State::Lists=$work/lists" -o "Dir::Cache=$work/cache")
    # Third-party repositories often have no sources; the download fails if none has FFTW's.
    "${apt[@]}" update || true
    (cd "$work" && "${apt[@]}" source --download-only fftw3)
    tar -xf "$work"/fftw3_*.orig.tar.*z -C "$work/source" --strip-components=1
}

# build_fftw LIBRARY [CONFIGURE_OPTION...]
build_fftw() {
    local library=$1
    shift
    [ -e "$peers/fftw/lib/$library.so.3" ] && return
    [ -d "$work/source" ] || fetch_fftw
    echo "building $library"
    mkdir "$work/$library"
    cd "$work/$library"
    ../source/configure --quiet --prefix="$peers/fftw" --libdir="$peers/fftw/lib" \
        --enable-shared --disable-static --disable-fortran --disable-doc \
        --enable-threads --with-combined-threads \
        --enable-sse2 --enable-avx --enable-avx2 --enable-avx512 --enable-fma "$@"
    make -j"$(nproc)" >/dev/null
    make install >/dev/null
}

install_fftw() {
    build_fftw libfftw3f --enable-float
    build_fftw libfftw3
}

# install_package PACKAGE LIBRARY
install_package() {
    compgen -G "$peers/$1/lib/$2.so*" >/dev/null ||
        python3 -m pip install --ignore-installed --prefix "$peers/$1" "$1"
}

install_mkl() {
    install_package mkl libmkl_rt
}

# IPP opens a processor's kernels by their full version, such as libippsk0.so.12.1. A wheel can hold
# no links, so there they have only the first number.
install_ipp() {
    install_package ipp libipps
    cd "$peers/ipp/lib"
    grep -aohE 'libipps[a-z0-9]{2}\.so\.[0-9]+\.[0-9]+' libipps.so.* | while read -r wanted; do
        [ -e "$wanted" ] || ln -s "${wanted%.*}" "$wanted"
    done
}

for name in "${names[@]}"; do
    "install_$name"
done
echo "the peers are in $peers"
