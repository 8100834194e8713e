#!/usr/bin/env bash
# Cross-compiles metaopt for aarch64, and checks under qemu that it gives the answers of the native build.
# Usage: arm.sh NATIVE-PROGRAM BUILD-FOLDER
set -euo pipefail
source=$(cd "$(dirname "$0")/../.." && pwd)
native=$1
build=$2
libraries=$build/packages/usr/lib/aarch64-linux-gnu

# Debian's packages are only unpacked, so the machine's own stay as they are.
if [[ ! -d $libraries ]]; then
  mkdir -p "$build/apt/lists/partial"
  apt=(apt-get -qq -o APT::Architecture=arm64 -o APT::Architectures=arm64 -o Dir::State::Lists="$build/apt/lists"
    -o Dir::Cache="$build/apt" -o Dir::State::status=/dev/null)
  "${apt[@]}" update
  (cd "$build/apt" && "${apt[@]}" download libboost1.74-dev libboost-program-options1.74{-dev,.0} libfmt{-dev,9} \
    libhwy{-dev,1} libtbb{-dev,12} libtbbmalloc2 libtbbbind-2-5 libtomlplusplus{-dev,3} libutf8proc{-dev,2} zlib1g{-dev,} \
    libeigen3-dev nlohmann-json3-dev)
  for package in "$build"/apt/*.deb; do dpkg-deb --extract "$package" "$build/packages"; done
  cp -a "$build"/packages/lib/aarch64-linux-gnu/libz.so.* "$libraries"
  ln -sf libz.so.1 "$libraries/libz.so"
fi

cmake -S "$source" -B "$build" -G Ninja --log-level=WARNING -DCMAKE_SYSTEM_NAME=Linux -DCMAKE_SYSTEM_PROCESSOR=aarch64 \
  -DCMAKE_CXX_COMPILER=aarch64-linux-gnu-g++ -DCMAKE_FIND_ROOT_PATH="$build/packages" \
  -DCMAKE_FIND_ROOT_PATH_MODE_{PACKAGE,LIBRARY,INCLUDE}=ONLY -DCMAKE_DISABLE_FIND_PACKAGE_MPI=ON \
  -DCMAKE_CXX_FLAGS=-Wno-psabi -DMETAOPT_WARNINGS_AS_ERRORS=ON
ninja -C "$build" -j "$(nproc)" metaopt_program

cat >"$build/small.fzn" <<'END'
var 1..4: a :: output_var; var 1..4: b :: output_var; var 1..4: c :: output_var;
constraint fzn_all_different_int([a, b, c]);
constraint int_lin_le([1, 1, -1], [a, b, c], 0);
solve maximize a;
END

answer() { "$@" --seed 1 --json | python3 -c 'import json, sys; print({**json.load(sys.stdin), "seconds": 0, "config": 0})'; }
status=0
while read -r -a run; do
  if [[ $(answer "$native" "${run[@]}") == "$(answer qemu-aarch64 -L /usr/aarch64-linux-gnu -E LD_LIBRARY_PATH="$libraries" \
    "$build/bin/metaopt" "${run[@]}")" ]]; then
    echo "the same: ${run[*]}"
  else
    echo "DIFFERENT: ${run[*]}"
    status=1
  fi
done <<END
--problem nqueens --n 15 --algo backtracking --count --unique
--problem nqueens --n 32 --algo ga --generations 50
--problem nqueens --n 300 --algo annealing --init random --max-evals 100000
--problem tsp --n 80 --algo ga --generations 5
--problem qap --n 20 --algo tabu --islands 2 --max-evals 100000
--problem cvrp --n 50 --max-evals 200000
--problem flowshop --max-evals 50000
--problem knapsack --n 100
--problem function --algo cmaes --max-evals 3000
--problem function --n 3 --algo surrogate --max-evals 30
--problem multiobjective --algo nsga2 --generations 20
--problem minizinc --instance $build/small.fzn
END
exit "$status"
