#!/bin/bash
# Puts the benchmark's peers under DIR, for `gyre_bench --peers DIR`: FFTW with its widest x86
# kernels in DIR/fftw/lib, and MKL in DIR/mkl/lib. A peer that is already there is kept.
# Needs Debian or a derivative, with a C compiler, make and pip. The system is left unchanged.
set -euo pipefail

if [ $# -ne 1 ]; then
    echo "usage: $0 DIR" >&2
    exit 2
fi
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

build_fftw libfftw3f --enable-float
build_fftw libfftw3
compgen -G "$peers/mkl/lib/libmkl_rt.so*" >/dev/null ||
    python3 -m pip install --ignore-installed --prefix "$peers/mkl" mkl
echo "the peers are in $peers"
