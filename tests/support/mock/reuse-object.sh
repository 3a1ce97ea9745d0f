#!/bin/sh
# A compiler launcher that copies an object from a finished build tree, if that has it.
# Usage: reuse-object.sh FINISHED_TREE NEW_TREE COMPILER ARGUMENT...
finished=$1 new=$2
shift 2
previous='' object=''
for argument; do
    [ "$previous" = -o ] && object=$argument
    previous=$argument
done
twin=$finished${PWD#"$new"}/$object
# The finished tree may have compiled bench/cuda against another toolkit.
case $object in
*/cuda/*) ;;
*) [ -f "$twin" ] && exec cp "$twin" "$object" ;;
esac
exec "$@"
