#!/usr/bin/env bash
# Builds and runs drop_in.py's comparison under Open MPI or MPICH. For MPICH, micromamba fetches
# conda-forge's FFTW into the build folder, which must be configured with the benchmark.
# Usage: drop_in.sh BUILD_FOLDER openmpi|mpich [OPTIONS_OF_DROP_IN_PY...]
set -euo pipefail

here=$(dirname "$(realpath "$0")")
build=$(realpath "${1:?usage: drop_in.sh BUILD_FOLDER openmpi|mpich [OPTIONS...]}")
case ${2:-} in
openmpi)
    cmake --build "$build" -j "${JOBS:-$(nproc)}" --target fftw_mpi_clients
    python3 "$here/drop_in.py" "$build" "${@:3}"
    ;;
mpich)
    fftw=$build/mpich-fftw
    if [[ ! -e $fftw/lib/libfftw3_mpi.so ]]; then
        micromamba create --yes --quiet --prefix "$fftw" --channel conda-forge mpich=4.3 \
            'fftw=*=mpi_mpich*'
    fi
    "$here/../../scripts/with-mpich.sh" "$build" fftw_mpi_clients python3 "$here/drop_in.py" \
        "$build" --fftw "$fftw/lib" --mpirun "$fftw/bin/mpiexec -n 2 -bind-to core" "${@:3}"
    ;;
*)
    echo "drop_in.sh: the MPI is '${2:-}', but must be openmpi or mpich" >&2
    exit 2
    ;;
esac
