#!/bin/bash
# reuse_object.sh BUILD COMPILER ARGUMENTS...: a compiler launcher for a second build of metaopt. A file of
# metaopt is only preprocessed, which proves that its headers are found, and its object is taken from BUILD.
set -euo pipefail
build=$1
shift

previous=''
for argument in "$@"; do
  if [[ $previous == -o ]]; then object=$argument; fi
  previous=$argument
done

built=$build/${object#_deps/metaopt-build/}
# The Python module depends on the Python that it is built for.
if [[ ! -f $built || $object == */python/* ]]; then exec "$@"; fi
"$@" -E
cp "$built" "$object"
