#!/bin/bash
# reuse_object.sh BUILD COMPILER ARGUMENTS...: a compiler launcher for a project that has fetched metaopt. A file of
# metaopt is only preprocessed, which proves that its headers are found, and its object is taken from BUILD.
set -euo pipefail
build=$1
shift

previous=''
for argument in "$@"; do
  if [[ $previous == -o ]]; then object=$argument; fi
  previous=$argument
done

if [[ $object != _deps/metaopt-build/* ]]; then exec "$@"; fi
"$@" -E
cp "$build/${object#_deps/metaopt-build/}" "$object"
