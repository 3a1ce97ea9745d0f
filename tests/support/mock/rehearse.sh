#!/usr/bin/env bash
# Runs scripts/gpu-check.sh briefly and from nothing, and fails unless every part passed.
# Usage: rehearse.sh FOLDER [CMAKE_OPTION...]     The environment supplies the stand-ins.
set -euo pipefail
cd "$(dirname "$0")/../../.."

rm -rf "$1"
mkdir -p "$1"
report=$1/report.txt
BUILD=$1 BRIEF=1 SEED=1 scripts/gpu-check.sh "${@:2}" | tee "$report"

expect() {
    grep -qE "$1" "$report" || {
        echo "the report has no line like: $1" >&2
        exit 1
    }
}

for part in configure build {lengths,stages,jobs,job-edge}-1 memcheck-jobs racecheck-random \
    graph-{primary,current,wrapped} python benchmark benchmark-jobs; do
    expect "^$part +passed "
done
for target in 'one-sweep case.* 85' 'mean of all.* 1' 'mean of the jobs.* 2'; do
    expect "$target: (met|MISSED)$"
done
! grep -E 'NOT RUN|not measured' "$report"
