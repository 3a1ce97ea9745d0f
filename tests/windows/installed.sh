#!/bin/sh
# Usage: installed.sh BUILD_FOLDER
# Installs a cross build, and builds and runs a user's programs on it. Needs CC and OBJDUMP.
# shellcheck disable=SC2046,SC2086 # flags are lists of words
set -eux
source=$(realpath "$(dirname "$0")/../..")
project=$source/tests/consumer/project
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
cmake --install "$1" --prefix "$work/first"
mv first prefix
fftw=$work/prefix/lib/gyre-fftw
export WINEPATH="$work/prefix/bin;$fftw"

# needs FILE: the DLLs that it needs and Windows lacks.
needs() {
    "$OBJDUMP" -p "$1" | sed -n 's/.*DLL Name: //p' | grep -Eiv '^(kernel32|advapi32|msvcrt)\.dll' |
        xargs
}

for dll in prefix/bin/libgyre.dll "$fftw/libfftw3-3.dll" "$fftw/libfftw3f-3.dll"; do
    test -f "$dll"
    test -z "$(needs "$dll")"
done
test "$(needs prefix/bin/gyre.exe)" = libgyre.dll
test "$(needs "$fftw/libfftw3f_omp-3.dll")" = libfftw3f-3.dll

# Each DLL of FFTW's exports all that the header declares for its precision, and no other C name
# but the one that its companions use.
for letter in "" f; do
    {
        $CC -E -P prefix/include/gyre-fftw/fftw3.h | grep -oE "fftw${letter}_\w+ ?(\([^*]|\[\])" |
            grep -oE '^\w+'
        echo "fftw${letter}_gyre_threading"
    } | sort >declared
    "$OBJDUMP" -p "$fftw/libfftw3$letter-3.dll" | sed -n 's/^\t\[ *[0-9]*\] \(\w*\)$/\1/p' >exported
    grep -v '^[ds]fftw_' exported | sort | diff declared -
    grep -q '^[ds]fftw_plan_with_nthreads_$' exported
done

# build_with_cmake OPTIONS...
build_with_cmake() {
    cmake -S "$project" -B build -G Ninja --toolchain "$source/.ci/toolchains/mingw.cmake" \
        -DCMAKE_C_COMPILER="$CC" "$@"
    cmake --build build
}
build_with_cmake -Dgyre_DIR="$work/prefix/lib/cmake/gyre"
build_with_cmake -DWITH_FFTW=ON -DFFTW3_DIR="$fftw/cmake" -DFFTW3f_DIR="$fftw/cmake"

export PKG_CONFIG_LIBDIR="$work/prefix/lib/pkgconfig:$fftw/pkgconfig"
$CC "$project/main.c" -o build/pc_shared.exe $(pkg-config --cflags --libs gyre)
$CC "$project/fftw.c" -o build/pc_fftw.exe $(pkg-config --cflags --libs fftw3 fftw3f)
$CC "$project/fftw.c" -o build/pc_static.exe -static \
    $(pkg-config --static --cflags --libs fftw3 fftw3f)
test -z "$(needs build/with_static.exe)$(needs build/pc_static.exe)"

# Microsoft's dialect, with one line in place of its <stdio.h>, and import libraries from .def files.
mkdir sdk
echo 'typedef struct _iobuf FILE;' >sdk/stdio.h
printf 'LIBRARY kernel32.dll\nEXPORTS\nExitProcess\n' >kernel32.def
for def in kernel32.def prefix/lib/gyre.def "$fftw/libfftw3-3.def"; do
    lld-link /def:"$def" /machine:x64 /out:"$(basename "$def" .def).lib"
done
clang --driver-mode=cl --target=x86_64-pc-windows-msvc /c /W4 /WX /GS- /clang:-ffreestanding \
    /Isdk /Iprefix/include /Iprefix/include/gyre-fftw -- "$source/tests/windows/microsoft.c"
echo 'int _fltused;' | clang --target=x86_64-pc-windows-msvc -xc -c - -o sdk/floats.obj
lld-link /nodefaultlib /entry:main /subsystem:console /out:build/microsoft.exe microsoft.obj \
    sdk/floats.obj ./*.lib

for program in build/*.exe; do
    $GYRE_EMULATOR "$program"
done
