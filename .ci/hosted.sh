#!/bin/sh
# Builds Gyre with the machine's own compiler and runs the tests that need nothing else. The
# workflows run this on Windows and macOS.
set -eu
cd "$(dirname "$0")/.."

cmake -S . -B build -G Ninja -DGYRE_BUILD_TESTS=ON -DGYRE_BUILD_MPI=OFF
cmake --build build
ctest --test-dir build -j "$(getconf _NPROCESSORS_ONLN)" -L '^(api|sample)$' --no-tests=error \
    --output-on-failure
