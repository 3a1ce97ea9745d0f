#!/bin/sh
# Usage: verdicts.sh SUITE_WITH_SHORTAGE
# Checks the suite's own verdict and exit status when a GPU lacks memory.
set -u
suite=$1

# expect STATUS LAST_LINE [VARIABLE=VALUE...]
expect() {
    status=$1 score=$2
    shift 2
    output=$(env "$@" "$suite" edge --case 0 --device opencl)
    got=$?
    [ "$got" != 77 ] || [ $# != 0 ] || exit 77
    if [ "$got" != "$status" ] || [ "$(echo "$output" | tail -n 1)" != "$score" ]; then
        printf '%s\nWith "%s" it exited %d; expected %d after "%s"\n' \
            "$output" "$*" "$got" "$status" "$score"
        exit 1
    fi
}

expect 0 "1 passed, 0 failed"
for function in gyre_alloc gyre_plan_general gyre_execute_call; do
    expect 1 "0 passed, 1 failed" SHORT_IN=$function
done
# A case beyond the memory must be refused. That is no failure, but alone it checks nothing.
expect 1 "0 passed, 1 failed" DEVICE_BYTES=16
expect 1 "0 passed, 0 failed" DEVICE_BYTES=16 SHORT_IN=gyre_alloc
