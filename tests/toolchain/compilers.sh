#!/bin/bash
# Plugins built with one command and nothing to link, by clang and stripped or not, run in the host that gcc built.
# shellcheck source=tests/toolchain/common.sh
source "$(dirname "$0")/common.sh"

read -ra flags <<<"$CXXFLAGS"
examples="$prefix/share/doc/metaopt/examples"
for example in rotate cells; do
  clang++-19 -std=c++20 -shared -fPIC "${flags[@]}" -I "$prefix/include" "$examples/$example.cpp" -o "$example.so"
  strip "$example.so" -o "$example-stripped.so"
done
"$CXX" -std=c++20 -shared -fPIC "${flags[@]}" -I "$prefix/include" "$examples/cells.cpp" -o cells-gcc.so

for library in rotate.so rotate-stripped.so; do
  prints 'mutation +rotate +[1-9]' metaopt --plugin "./$library" --problem nqueens --n 30 --algo ga \
    --mutation swap,rotate --generations 5 --seed 1
done

# A new encoding under the installed ga. Four towers are best in the corners, 9 cells apart.
for library in cells.so cells-stripped.so cells-gcc.so; do
  metaopt --plugin "./$library" --problem spread --algo ga --target 81 --seed 1 --json |
    sed 's/"seconds": [^,]*//' >"$library.json"
  holds "$(cat "$library.json")" '"stop": "target", "objective": 81,'
  cmp cells.so.json "$library.json"
done
metaopt check ./cells-stripped.so

# An exception crosses the boundary with its type: bad input is status 2.
status=0
metaopt eval --plugin ./cells-stripped.so --problem spread --solution '1,1 2,2 3,3 4,11' 2>message || status=$?
[[ $status == 2 ]] || fail "a bad solution gave status $status"
holds "$(cat message)" 'outside the grid'
