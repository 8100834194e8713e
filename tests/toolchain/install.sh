#!/bin/bash
# Installs and moves the prefix that the other tests use. Nothing in it may lead back to the checkout or the build.
# shellcheck source=tests/toolchain/common.sh
source "$(dirname "$0")/common.sh"

rm -rf "$prefix"
cmake --install "$build" --prefix "$work/first" >/dev/null
mv "$work/first" "$prefix"

if grep -rIlF -e "$checkout/framework" -e "$build/" -e "$work" "$prefix"; then fail "these files name the place they came from"; fi
lacks "$(find "$prefix" -type l -printf '%l\n')" /
lacks "$(find "$prefix/bin" "$prefix/lib" -type f ! -name '*.cmake' -exec readelf -d {} + | grep PATH)" "$build/lib|$work"

libraries=$(metaopt list --json | grep -o '"library": "[^"]*"')
if grep -vF "$prefix/lib/metaopt/" <<<"$libraries"; then fail "these plugins come from outside the prefix"; fi
prints 'status +optimal' metaopt --problem nqueens --algo ga

python3 "$checkout/tests/lint/links.py" "$prefix" "$prefix/share/doc/metaopt"

# An author needs none of the host's dependencies.
lacks "$(grep -rh '#include' "$prefix/include")" 'boost|fmt/|tbb|nlohmann|hwy'
lacks "$(cat "$prefix"/lib/cmake/metaopt/*)" 'find_dependency|^ *find_package|INTERFACE_LINK_LIBRARIES.*(Boost|fmt|TBB)'

exported=$(nm -DC --defined-only "$prefix/lib/libmetaopt.so")
holds "$exported" 'metaopt::Solver::solve'
for_python='detail::(process_services|hold_warnings|take_warnings)'
if grep -Ev " T metaopt::(Solver::|compare_algorithms|tune_algorithm|check_components|$for_python)" <<<"$exported"; then
  fail "libmetaopt.so exports more than its public functions"
fi
