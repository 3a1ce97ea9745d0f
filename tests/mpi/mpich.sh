#!/usr/bin/env bash
# Runs the MPI tests on MPICH. The folder must be configured with the tests.
# Usage: mpich.sh BUILD_FOLDER [CTEST_OPTIONS...]
set -euo pipefail

build=$(realpath "$1")
# yield.c stands in front of UCX's polls. The random problems on 7 processes would take as long as
# all the rest.
"$(dirname "$0")/../../scripts/with-mpich.sh" "$build" mpi_tests \
    env LD_PRELOAD="$build/lib/libmpi_yield.so" ctest --test-dir "$build" -R '^mpi\.' \
    -E random_on_7 -LE large --no-tests=error --output-on-failure "${@:2}"
