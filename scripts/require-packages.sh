#!/bin/sh
# Usage: require-packages.sh DEBIAN_PACKAGE...
# Installs those whose contents are lacking, or names them where there is no apt-get.
set -eu

python=${PYTHON:-/usr/bin/python3}

has_header() {
    echo "#include <$1>" | ${CC:-cc} -E -x c -
}

has_python_headers() {
    test -r "$("$python" -c 'import sysconfig; print(sysconfig.get_path("include"))')/Python.h"
}

# Looks for what a package provides, so that a copy from elsewhere counts.
is_present() {
    case $1 in
    gcc) ${CC:-cc} --version ;;
    g++) ${CXX:-c++} --version ;;
    libc6-dev) has_header stdio.h ;;
    libfftw3-dev) has_header fftw3.h ;;
    libfftw3-mpi-dev) (CC=mpicc has_header fftw3-mpi.h) ;;
    libopenmpi-dev) (CC=mpicc has_header mpi.h) ;;
    openmpi-bin) command -v mpirun ;;
    libavformat-dev | libavcodec-dev | libswresample-dev) pkg-config --exists "${1%-dev}" ;;
    libcairo2-dev) pkg-config --exists cairo ;;
    libsndfile1-dev) has_header sndfile.h ;;
    opencl-headers) has_header CL/cl.h ;;
    ocl-icd-opencl-dev) has_header CL/cl.h && test -e "$(${CC:-cc} -print-file-name=libOpenCL.so)" ;;
    pocl-opencl-icd) grep -qs pocl /etc/OpenCL/vendors/*.icd ;;
    alsa-utils) test -r /usr/share/sounds/alsa/Front_Center.wav ;;
    python3-dev) has_python_headers ;;
    python3-venv) "$python" -c 'import ensurepip' ;;
    python3-numpy) python3 -c 'import numpy' || /usr/bin/python3 -c 'import numpy' ;;
    python3-pyfftw | python3-scipy) /usr/bin/python3 -c "import ${1#python3-}" ;;
    abigail-tools) command -v abidiff ;;
    dpkg-dev) command -v dpkg-shlibdeps ;;
    aubio-tools) command -v aubiopitch ;;
    sndfile-tools) command -v sndfile-spectrogram ;;
    *) command -v "$1" ;;
    esac
}

lacking=
for package; do
    is_present "$package" >/dev/null 2>&1 || lacking="$lacking $package"
done
[ -n "$lacking" ] || exit 0

as_root=
[ "$(id -u)" = 0 ] || as_root=sudo
if ! command -v apt-get >/dev/null || ! command -v "${as_root:-env}" >/dev/null; then
    echo "Please install these (the names are Debian's), then try again:$lacking" >&2
    exit 1
fi
echo "Installing:$lacking"
# shellcheck disable=SC2086 # one word for each package
if ! log=$({ $as_root apt-get update && $as_root env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y --no-install-recommends $lacking; } 2>&1); then
    printf '%s\n' "$log" >&2
    exit 1
fi
