#!/usr/bin/env bash
# Times this tree beside another commit in one run, on the main and the real-to-real lists.
# A ratio is the commit's time over this tree's, so above 1 this tree is faster.
# Usage: bench-compare.sh COMMIT
# BUILD is a folder configured with GYRE_BUILD_BENCH. JOBS and BENCH_ARGS work as for make.
set -euo pipefail
cd "$(dirname "$0")/.."

fail() {
    echo "bench-compare: $1" >&2
    exit 2
}

[[ $# -eq 1 && -n $1 ]] || fail "name one commit to compare with"
commit=$(git rev-parse --quiet --verify --end-of-options "$1^{commit}") ||
    fail "'$1' is not a commit"
build=${BUILD:-build}
jobs=${JOBS:-$(nproc)}
cache=$build/CMakeCache.txt
grep -Eiqs '^GYRE_BUILD_BENCH:.*=(on|true|yes|1)$' "$cache" ||
    fail "$build is not configured with -DGYRE_BUILD_BENCH=ON"
# xargs splits words as a shell does, so that --case 'c2c f32 64 1 rows' stays whole.
words=$(xargs -r printf '%s\n' <<<"${BENCH_ARGS:-}") || fail "BENCH_ARGS has an open quote"
mapfile -t bench_args < <(printf %s "$words")

quietly() {
    local log
    log=$("$@" 2>&1) || {
        printf '%s\n' "$log" >&2
        return 1
    }
}

# The commit is compiled as this tree is, and once for each set of these settings.
shared='CMAKE_BUILD_TYPE|CMAKE_C_COMPILER|CMAKE_C_COMPILER_LAUNCHER|CMAKE_C_FLAGS|GYRE_ISAS'
mapfile -t settings < <(sed -En "s/^($shared):[A-Z]*=/-D\1=/p" "$cache")
folder=$build/baselines/${commit:0:12}-$(cksum <<<"${settings[*]}" | cut -d ' ' -f 1)

if [[ ! -e $folder/libgyre.so ]]; then
    echo "Building ${commit:0:12} in $folder, which takes some minutes"
    rm -rf "$folder"
    mkdir -p "$folder/source"
    git archive "$commit" | tar -x -C "$folder/source"
    quietly cmake -S "$folder/source" -B "$folder/build" "${settings[@]}" \
        -G "$(sed -n 's/^CMAKE_GENERATOR:INTERNAL=//p' "$cache")" -DGYRE_BUILD_MPI=OFF
    quietly cmake --build "$folder/build" -j "$jobs" --target gyre
    mv "$(realpath "$folder/build/lib/libgyre.so")" "$folder/libgyre.so"
    rm -rf "$folder/source" "$folder/build"
fi

echo "Building this tree in $build"
quietly cmake --build "$build" -j "$jobs" --target gyre_bench
exec "$build/bin/gyre_bench" bench/cases.txt bench/r2r-cases.txt \
    --baseline "$folder/libgyre.so" --only baseline --rounds 25 "${bench_args[@]}"
