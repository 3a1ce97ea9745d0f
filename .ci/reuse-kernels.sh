#!/bin/sh
# A compiler launcher that takes the kernels from a finished build tree, and compiles the rest.
# Usage: reuse-kernels.sh FINISHED_TREE NEW_TREE COMPILER ARGUMENT...
case $* in
*/src/cpu/kernels/*) exec "$(dirname "$0")/../tests/support/mock/reuse-object.sh" "$@" ;;
esac
shift 2
exec ${CMAKE_C_COMPILER_LAUNCHER:+"$CMAKE_C_COMPILER_LAUNCHER"} "$@"
