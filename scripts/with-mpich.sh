#!/usr/bin/env bash
# Builds a target for MPICH 4.3, which micromamba fetches from conda-forge into the build folder, and
# runs a command. The folder is switched to MPICH and back to the system's MPI, so that libgyre is not
# compiled again.
# Usage: with-mpich.sh BUILD_FOLDER TARGET COMMAND...
set -euo pipefail

build=$(realpath "$1")
target=$2
mpich=$build/mpich
jobs=${JOBS:-$(nproc)}

# switch_mpi CMAKE_OPTIONS...
switch_mpi() {
    cmake -U 'MPI*' "$@" "$build" >/dev/null
    cmake --build "$build" -j "$jobs" --target "$target"
}

if [[ ! -x $mpich/bin/mpiexec ]]; then
    if ! command -v micromamba >/dev/null; then
        echo "with-mpich.sh: fetching MPICH needs micromamba, which is not on PATH" >&2
        exit 1
    fi
    micromamba create --yes --quiet --prefix "$mpich" --channel conda-forge mpich=4.3
fi

trap switch_mpi EXIT
# The wrapper would look for conda's own compiler.
MPICH_CC=cc switch_mpi -DMPI_C_COMPILER="$mpich/bin/mpicc" -DMPIEXEC_EXECUTABLE="$mpich/bin/mpiexec"
ldd "$build/lib/libgyre_mpi.so" | grep -F "$mpich/lib/libmpi"

# Within one machine, and through UCX.
HYDRA_IFACE=lo MPIR_CVAR_CH4_NETMOD=ucx UCX_TLS=self,sm "${@:3}"
