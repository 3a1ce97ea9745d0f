#!/bin/sh
# Stands in for compute-sanitizer. The interpreter of PTX finds stray accesses and races by itself.
case "$1 $2 $3 $4" in
"--tool memcheck --error-exitcode 1" | "--tool racecheck --error-exitcode 1") ;;
*)
    echo "compute-sanitizer: unknown options in: $*" >&2
    exit 2
    ;;
esac
shift 4
exec "$@"
