#!/usr/bin/env bash
# Runs the MPI tests on MPICH 4.3, which micromamba fetches from conda-forge into the build folder.
# Usage: mpich.sh BUILD_FOLDER [CTEST_OPTIONS...]
# The folder must be configured with the tests. It is switched to MPICH and back to the system's MPI,
# so that libgyre is not compiled again.
set -euo pipefail

build=$(realpath "$1")
mpich=$build/mpich
jobs=${JOBS:-$(nproc)}

# switch_mpi CMAKE_OPTIONS...
switch_mpi() {
    cmake -U 'MPI*' "$@" "$build" >/dev/null
    cmake --build "$build" -j "$jobs" --target mpi_tests
}

if [[ ! -x $mpich/bin/mpiexec ]]; then
    if ! command -v micromamba >/dev/null; then
        echo "mpich.sh: fetching MPICH needs micromamba, which is not on PATH" >&2
        exit 1
    fi
    micromamba create --yes --quiet --prefix "$mpich" --channel conda-forge mpich=4.3
fi

trap switch_mpi EXIT
# The wrapper would look for conda's own compiler.
MPICH_CC=cc switch_mpi -DMPI_C_COMPILER="$mpich/bin/mpicc" -DMPIEXEC_EXECUTABLE="$mpich/bin/mpiexec"
ldd "$build/lib/libgyre_mpi.so" | grep -F "$mpich/lib/libmpi"

# Within one machine, and through UCX, whose polls yield.c stands in front of.
export HYDRA_IFACE=lo MPIR_CVAR_CH4_NETMOD=ucx UCX_TLS=self,sm
# The random problems on 7 processes would take as long as all the rest.
LD_PRELOAD=$build/lib/libmpi_yield.so ctest --test-dir "$build" -R '^mpi\.' -E random_on_7 \
    -LE large --no-tests=error --output-on-failure "${@:2}"
