#!/usr/bin/env bash
# Makes a release's files from the tracked files: the source archives, a manylinux wheel and the
# Debian packages. Everything is built from the archives, so a file that they lack shows here.
# Usage: release.sh WORK_FOLDER OUTPUT_FOLDER     docs/releasing.md lists the variables.
set -euo pipefail

mkdir -p "$1" "$2"
work=$(realpath "$1") output=$(realpath "$2")
tools=$work/tools scratch=$work/scratch
cd "$(dirname "$0")/.."
version=$(sed -n 's/^#define GYRE_VERSION_[A-Z]* //p' include/gyre.h | paste -sd .)
source=$scratch/gyre-$version made=$scratch/made
machine=$(uname -m)
glibc=2.17
SOURCE_DATE_EPOCH=$(git log -1 --format=%ct)
export SOURCE_DATE_EPOCH CMAKE_BUILD_PARALLEL_LEVEL=${JOBS:-$(nproc)}
unset MAKEFLAGS
umask 022

# A wheel needs the glibc that it was linked with, so the system's compiler will not do.
fetch_tools() {
    if [[ ! -x $tools/bin/python ]]; then
        if ! command -v micromamba >/dev/null; then
            echo "release.sh: the wheel's compiler needs micromamba, which is not on PATH" >&2
            exit 1
        fi
        local platform=linux-${machine/x86_/}
        micromamba create --yes --quiet --prefix "$tools" --channel conda-forge \
            "gcc_impl_$platform=12" "sysroot_$platform=$glibc" python=3.10 pip
    fi
    "$tools/bin/python" -m pip install --quiet --disable-pip-version-check \
        --root-user-action ignore --requirement packaging/requirements.txt
}

make_source_archives() {
    local changes
    changes=$(git stash create)
    git archive --prefix "gyre-$version/" --output "$made/gyre-$version.tar.gz" "${changes:-HEAD}"
    tar -xf "$made/gyre-$version.tar.gz" -C "$scratch"
    "$tools/bin/python" -m build --no-isolation --sdist --outdir "$made" "$source"
    tar -xf "$made/gyrefft-$version.tar.gz" -C "$scratch"
}

make_wheel() {
    local compiler=$tools/bin/$machine-conda-linux-gnu-gcc
    # GCC's built-in rules, without the search path into its own folder that conda's add.
    "$compiler" -dumpspecs >"$scratch/specs"
    CC=$compiler LDFLAGS=-specs=$scratch/specs CMAKE_ARGS=${WHEEL_CMAKE_FLAGS:-} \
        "$tools/bin/python" -m build --no-isolation --wheel --outdir "$scratch" \
        --config-setting build-dir="$scratch/wheel" "$scratch/gyrefft-$version"
    PATH=$tools/bin:$PATH auditwheel repair --plat "manylinux_${glibc/./_}_$machine" --only-plat \
        --wheel-dir "$made" "$scratch"/*.whl
}

make_debian_packages() {
    local build=${DEBIAN_BUILD:-$scratch/build}
    if [[ -z ${DEBIAN_BUILD:-} ]]; then
        cmake -S "$source" -B "$build" -DCMAKE_REQUIRE_FIND_PACKAGE_MPI=ON
        cmake --build "$build"
    fi
    cmake --install "$build" --strip --prefix "$scratch/usr" >/dev/null
    cmake -S "$source/packaging/debian" -B "$scratch/debian" \
        -DGYRE_VERSION="$version" -DGYRE_INSTALLED="$scratch/usr"
    (cd "$scratch/debian" && cpack)
    mv "$scratch"/debian/*.deb "$made"
}

rm -rf "$scratch"
mkdir -p "$made"
fetch_tools
make_source_archives
make_wheel
make_debian_packages
cd "$made"
files=(*)
sha256sum "${files[@]}" >SHA256SUMS
mv "${files[@]}" SHA256SUMS "$output"
printf '%s\n' "Made in $output:" "${files[@]/#/    }"
