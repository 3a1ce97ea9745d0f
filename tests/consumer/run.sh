#!/bin/sh
# Usage: run.sh find_package|pkg_config|fftw|mpi SOURCE_FOLDER BUILD_FOLDER
#        run.sh fetch_content SOURCE_FOLDER BUILD_FOLDER SOURCE_ARCHIVE
# Builds and runs project/ in a temporary folder, with the compiler and flags in CC and CFLAGS.
# The way "mpi" also needs MPICC and MPIEXEC.
# shellcheck disable=SC2046,SC2086 # flags are lists of words
set -eux
way=$1 source=$2 build=$3
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cp -R "$source/tests/consumer/project" "$work"
cd "$work"
unset LD_LIBRARY_PATH CMAKE_BUILD_TYPE MAKEFLAGS

# The prefix is moved after installing, so a path fixed at any earlier time would fail.
install_and_move() {
    cmake --install "$build" --prefix "$work/first"
    mv first prefix
}

build_and_run() {
    cmake -S project -B build "$@"
    cmake --build build
    build/with_shared
    build/with_static
}

case $way in
find_package)
    install_and_move
    build_and_run -DCMAKE_PREFIX_PATH="$work/prefix"
    prefix/bin/gyre plan 64
    readelf -d prefix/lib/libgyre.so >dynamic
    grep 'SONAME.*libgyre\.so\.0' dynamic
    grep BIND_NOW dynamic
    # The sanitizers bring a library of their own.
    test -z "$(grep NEEDED dynamic | grep -Ev '\[(libc|libm|libpthread|lib.*san)\.so|\[ld-')"
    ;;
pkg_config)
    install_and_move
    export PKG_CONFIG_LIBDIR="$work/prefix/lib/pkgconfig"
    $CC $CFLAGS -std=c99 project/main.c -o with_shared $(pkg-config --cflags --libs gyre)
    LD_LIBRARY_PATH=prefix/lib ./with_shared
    test "gyre $(pkg-config --modversion gyre)" = "$(prefix/bin/gyre --version)"
    c++ -fsyntax-only "$source/examples/low_pass.cpp" $(pkg-config --cflags gyre)
    cmp "$(pkg-config --variable=includedir gyre)/gyre.f90" "$source/include/gyre.f90"
    rm prefix/lib/libgyre.so*
    $CC $CFLAGS project/main.c -o with_static $(pkg-config --static --cflags --libs gyre)
    ./with_static
    ;;
fftw)
    install_and_move
    test -z "$(find prefix -name '*fftw3*' ! -path '*/gyre-fftw/*')"
    export PKG_CONFIG_LIBDIR="$work/prefix/lib/gyre-fftw/pkgconfig"
    flags="$(pkg-config --cflags --libs fftw3 fftw3f) -lfftw3_threads"
    $CC $CFLAGS -M project/fftw.c $(pkg-config --cflags fftw3) | grep gyre-fftw/fftw3.h
    $CC $CFLAGS -std=c99 -pedantic-errors project/fftw.c -o from_c $flags
    ./from_c
    $CC $CFLAGS -x c++ -pedantic-errors project/fftw.c -o from_cxx $flags
    ./from_cxx
    ls prefix/include/gyre-fftw/fftw3.f prefix/include/gyre-fftw/fftw3.f03
    cmake -S project -B build -DCMAKE_PREFIX_PATH="$work/prefix/lib/gyre-fftw" -DWITH_FFTW=ON
    cmake --build build
    build/with_targets
    build/with_variables

    $CC $CFLAGS -static project/fftw.c -o static -lfftw3_threads \
        $(pkg-config --static --cflags --libs fftw3 fftw3f)
    ./static
    $CC $CFLAGS -c -Dmain=use_gyre -Iprefix/include project/main.c
    $CC $CFLAGS -static project/fftw.c main.o -o beside_gyre -Lprefix/lib/gyre-fftw \
        $(pkg-config --cflags fftw3) -lfftw3_threads -lfftw3 prefix/lib/libgyre.a -lfftw3f -lm
    ./beside_gyre
    ;;
mpi)
    install_and_move
    cmake -S project -B build -DCMAKE_PREFIX_PATH="$work/prefix" -DWITH_MPI=ON
    cmake --build build
    "$MPIEXEC" -n 2 build/distributed
    readelf -d prefix/lib/libgyre_mpi.so | grep 'SONAME.*libgyre_mpi\.so\.0'
    export PKG_CONFIG_LIBDIR="$work/prefix/lib/pkgconfig" OMPI_CC="$CC"
    "$MPICC" $CFLAGS -std=c99 project/distributed.c -o from_c $(pkg-config --cflags --libs gyre_mpi)
    LD_LIBRARY_PATH=$work/prefix/lib "$MPIEXEC" -n 2 ./from_c
    "$MPICC" -x c++ -DOMPI_SKIP_MPICXX -pedantic-errors -fsyntax-only prefix/include/gyre_mpi.h \
        $(pkg-config --cflags gyre_mpi)
    ;;
fetch_content)
    # The kernels take most of a build's time, so they come from a finished build of this archive.
    mkdir -p kernels/CMakeFiles
    ln -s "$build"/CMakeFiles/gyre_baseline_f*.dir kernels/CMakeFiles
    launcher="$source/tests/support/mock/reuse-object.sh;$work/kernels;$work/build/_deps/gyre-build"
    build_and_run -DGYRE_ARCHIVE="$4" -DGYRE_ISAS= -DCMAKE_EXPORT_COMPILE_COMMANDS=ON \
        -DCMAKE_C_COMPILER_LAUNCHER="$launcher"
    # Only the library is built, and nothing of it is installed with the parent.
    test -z "$(grep '"file":' build/compile_commands.json |
        grep -v -e /gyre-src/src/ -e /project/main.c)"
    cmake --install build --prefix "$work/prefix"
    test ! -e prefix
    # The library is optimised, and the parent's build type and flags are left alone.
    grep -q -- '-O3.*/src/api/' build/compile_commands.json
    grep '^CMAKE_BUILD_TYPE:STRING=$' build/CMakeCache.txt
    test -z "$(grep -- '-DNDEBUG.*/project/main\.c' build/compile_commands.json)"
    ;;
*) exit 2 ;;
esac
