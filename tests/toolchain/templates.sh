#!/bin/bash
# Every template, many under awkward names, builds without a warning, passes its check and runs.
# shellcheck source=tests/toolchain/common.sh
source "$(dirname "$0")/common.sh"

# One project, so that the compiler is probed and the SDK is parsed once.
cat >CMakeLists.txt <<'END'
cmake_minimum_required(VERSION 3.25)
project(templates LANGUAGES CXX)
find_package(metaopt REQUIRED)
file(WRITE ${PROJECT_BINARY_DIR}/empty.cpp "")
metaopt_add_plugin(headers ${PROJECT_BINARY_DIR}/empty.cpp)
target_precompile_headers(headers PRIVATE <metaopt/plugin.hpp>)
set_target_properties(headers PROPERTIES DEFINE_SYMBOL "")
END

names=()
start() {
  metaopt new "$@" >"$2.printed"
  names+=("$2")
  printf 'add_subdirectory(%s)\ntarget_precompile_headers(%s_plugin REUSE_FROM headers)\n' "$2" "$2" >>CMakeLists.txt
}

start mutation 2-opt-mine
start crossover class
start neighborhood all
start problem test
start selection OFF
start replacement _
start ruin mine
start recreate back
start initializer first
start repair mend
start acceptance take
start strategy step
start algorithm MyName-my-name
start encoding metaopt
start mutation on-bits --encoding bits
start crossover on-reals --encoding real
start neighborhood on-integers --encoding integer
start initializer first-reals --encoding real
start repair mend-bits --encoding bits
start problem of-bits --encoding bits
start problem of-reals --encoding real

cmake -S . -B build -G Ninja >/dev/null
cmake --build build --parallel 2

for name in "${names[@]}"; do
  ln -s "../build/$name" "$name/build"
  prints ' 0 failed, 0 not checked' eval "$(grep '^  ' "$name.printed" | sed -n 3p)"
  prints 'evaluations' eval "$(grep '^  ' "$name.printed" | sed -n 4p) --max-evals 2000"
done
prints 'of-reals +real ' metaopt list --plugin build/of-reals

# Installed, they need no flag: for the user, or in a prefix that is named.
cmake --install build/mend >/dev/null
prints "mend .*$XDG_DATA_HOME/metaopt/plugins/mend.so" metaopt list
cmake --install build/take --prefix elsewhere >/dev/null
[[ -f elsewhere/lib/metaopt/take.so && ! -e $XDG_DATA_HOME/metaopt/plugins/take.so ]] || fail "the prefix is ignored"
