#!/usr/bin/env bash
# Builds Gyre, then tests and times it on the first CUDA device. It goes on past failures.
# Usage: gpu-check.sh [CMAKE_OPTION...]     BUILD and JOBS work as for make; SEED picks the cases,
# and PYTHON the interpreter that has CuPy or PyTorch. BRIEF=1 runs every part on a few small cases.
set -uo pipefail
cd "$(dirname "$0")/.." || exit

build=${BUILD:-build}/gpu-check
jobs=${JOBS:-$(nproc)}
seed=${SEED:-1}
bin=$build/bin
logs=$build/logs

# In seconds on 16 cores; fewer cores get longer. The benchmark has what the others leave.
stretch=$(((16 + jobs - 1) / jobs))
configure_limit=$((30 * stretch))
build_limit=$((120 * stretch))
test_limit=$((120 * stretch))
jobs_limit=$((45 * stretch))
total_limit=$((465 * stretch))

parts=()

# sized FULL BRIEF
sized() {
    if [[ ${BRIEF:-} ]]; then echo "$2"; else echo "$1"; fi
}

conformance_options=(--device cuda)
python_options=()
if [[ ${BRIEF:-} ]]; then
    conformance_options+=(--max-elements 3000)
    python_options=(--brief)
fi

# start NAME SECONDS COMMAND...     Runs a part in the background, leaving a log and a verdict.
start() {
    local name=$1 limit=$2 began=$SECONDS verdict
    parts+=("$name")
    {
        echo "${*:3}" >"$logs/$name.log"
        timeout --kill-after 3 "$limit" "${@:3}" >>"$logs/$name.log" 2>&1 &
        # timeout has a process group of its own, which an interrupt would not reach.
        trap 'kill $!' TERM
        wait $!
        case $? in
        0) verdict=passed ;;
        124) verdict="TIMED OUT" ;;
        *) verdict=FAILED ;;
        esac
        printf '%-9s %4d s  %s\n' "$verdict" $((SECONDS - began)) \
            "$(grep -E '^[0-9]+ passed' "$logs/$name.log")" >"$logs/$name.verdict"
    } &
}

# omit VERDICT NAME REASON
omit() {
    parts+=("$2")
    echo "$3" >"$logs/$2.log"
    printf '%-17s %s\n' "$1" "$3" >"$logs/$2.verdict"
}

has_failed() {
    ! grep -qE '^(passed|NOT RUN)' "$logs/$1.verdict"
}

finish() {
    local name failures=0
    for name in "${parts[@]}"; do
        has_failed "$name" || continue
        failures=$((failures + 1))
        printf '\n---- the end of %s\n' "$logs/$name.log"
        tail -n 12 "$logs/$name.log"
    done
    if [[ -f $logs/benchmark.log ]]; then
        printf '\n==== targets for an H100\n'
        grep -hE ': (met|MISSED|not measured)$' "$logs"/benchmark{,-jobs}.log
    fi
    printf '\n==== summary\n'
    for name in "${parts[@]}"; do
        printf '%-22s %s\n' "$name" "$(cat "$logs/$name.verdict")"
    done
    echo "$failures of ${#parts[@]} parts failed in $SECONDS s. The logs are in $logs."
    exit $((failures > 0))
}

# conform GROUP PROCESSES OPTION...
conform() {
    local shard
    for ((shard = 0; shard < $2; shard++)); do
        start "$1-$shard" "$test_limit" "$bin/conformance" "$1" --seed "$seed" \
            --shard "$shard/$2" "${@:3}" "${conformance_options[@]}"
    done
}

# sanitize TOOL GROUP OPTION...
sanitize() {
    if ! command -v compute-sanitizer >/dev/null; then
        omit "NOT RUN" "$1-$2" "compute-sanitizer is not installed"
        return
    fi
    start "$1-$2" "$test_limit" compute-sanitizer --tool "$1" --error-exitcode 1 \
        "$bin/conformance" "$2" --seed $((seed + 1)) "${@:3}" "${conformance_options[@]}"
}

# The module is built by CMake, as pip would need a network for its build back end.
check_python() {
    local python=${PYTHON:-python3} lack
    lack=$(timeout 20 "$python" tests/python/cuda_check.py --requirements 2>&1)
    if [[ ! $? =~ ^(0|124)$ ]]; then # a slow import is no reason to leave the part out
        omit "NOT RUN" python "$python: $(tail -n 1 <<<"$lack")"
        return
    fi
    # shellcheck disable=SC2016 # the inner shell expands them
    start python "$test_limit" bash -ec '
        cmake -S . -B "$1" -DGYRE_BUILD_PYTHON=ON -DGYRE_PYTHON="$2"
        cmake --build "$1" -j "$3" --target gyre_python
        PYTHONPATH=$1/python${PYTHONPATH:+:$PYTHONPATH} "$2" tests/python/cuda_check.py "${@:4}"
    ' python "$build" "$(command -v "$python")" "$jobs" "${python_options[@]}"
}

# run_benchmark NAME SECONDS COMMAND...     Alone, so that nothing else uses the card.
run_benchmark() {
    start "$@"
    wait
    cat "$logs/$1.log"
}

trap 'jobs -rp | xargs -r kill; exit 130' INT TERM
rm -rf "$logs" "$build/kernels"
mkdir -p "$logs" || exit
export GYRE_CACHE_DIR=$build/kernels

echo "==== building in $build"
start configure "$configure_limit" cmake -S . -B "$build" -G "Unix Makefiles" -DGYRE_ISAS=avx2 \
    -DGYRE_BUILD_TESTS=ON -DGYRE_BUILD_BENCH=ON -DGYRE_BUILD_PYTHON=OFF -DGYRE_BUILD_MPI=OFF "$@"
wait
has_failed configure && finish
start build "$build_limit" cmake --build "$build" -j "$jobs" --target gyre_cli conformance
wait
has_failed build && finish

toolkit=$(sed -n 's/^CUDAToolkit_BIN_DIR:[A-Z]*=//p' "$build/CMakeCache.txt")
if [[ -d $toolkit ]]; then
    PATH+=:$toolkit
    export CUDA_HOME=${CUDA_HOME:-$toolkit/..}
fi
device=$(timeout 20 "$bin/gyre" devices | grep -m 1 '^cuda')
if [[ $device != cuda:0* || $device == *"not usable"* ]]; then
    omit FAILED device "there is no CUDA device to check (${device:-gyre devices listed none})"
    finish
fi

echo "==== testing on $device (at $SECONDS s)"
# A case compiles its kernels, at some 0.3 s each, so a process gets 30 to 60 cases.
conform lengths 4 --share "$(sized 0.0025 0.0002)"
conform spread 2 --share 0.05 --max-elements 2200000
conform planes 2 --share "$(sized 0.012 0.002)"
conform algorithms 2 --share "$(sized 0.004 0.0007)"
conform r2r 2 --share "$(sized 0.004 0.0007)" --max-elements 2200000
conform random 2 --count "$(sized 70 6)"
conform edge 1 --share "$(sized 0.1 0.005)"
conform determinism 1 --share "$(sized 0.015 0.002)" --max-elements 600000
conform stages 2 --count "$(sized 70 6)"
conform jobs 2 --count "$(sized 60 6)"
conform job-edge 2 --share "$(sized 0.4 0.1)"
sanitize memcheck random --count "$(sized 25 2)" --max-elements 100000
sanitize memcheck spread --share 0.02 --max-elements 100000
sanitize memcheck jobs --count "$(sized 20 6)" --max-elements 100000
sanitize racecheck random --count "$(sized 20 2)" --max-elements 20000
sanitize racecheck algorithms --share "$(sized 0.001 0.0002)" --max-elements 20000
# Apart from the build above, so that a toolkit without cuFFT costs only these parts.
start build-benchmark "$configure_limit" \
    cmake --build "$build" -j "$jobs" --target gyre_cuda_graph gyre_cuda_bench gyre_cuda_jobs
wait $!
for context in primary current wrapped; do
    start "graph-$context" $((test_limit - configure_limit)) "$bin/gyre_cuda_graph" "$context"
done
check_python
wait

echo "==== timing (at $SECONDS s)"
mib=$(sized 1024 0.02)
run_benchmark benchmark-jobs "$jobs_limit" "$bin/gyre_cuda_jobs" "$mib"
run_benchmark benchmark $((total_limit - SECONDS)) \
    "$bin/gyre_cuda_bench" "$(sized bench/cases.txt bench/cuda/brief.txt)" "$mib"
finish
