#!/bin/bash
# The manual's program, built by find_package and by FetchContent from a local git URL.
# shellcheck source=tests/toolchain/common.sh
source "$(dirname "$0")/common.sh"

commit_working_tree
export CMAKE_EXPORT_COMPILE_COMMANDS=ON CMAKE_GENERATOR=Ninja
unset CXXFLAGS
# A second build of metaopt takes minutes. Set METAOPT_FULL_FETCH=1 to have it.
if [[ -z ${METAOPT_FULL_FETCH:-} ]]; then
  export CMAKE_CXX_COMPILER_LAUNCHER="bash;$tests/reuse_object.sh;$build"
fi
follow_page "$prefix/share/doc/metaopt/embedding.md"
diff -r --exclude build library "$checkout/docs/examples/library"

# Nothing of metaopt's own build reaches the enclosing project.
own_command=$(grep '"command".*library/main.cpp' fetched/build/compile_commands.json)
lacks "$own_command" ' -W| -O|NDEBUG|visibility|BOOST|FMT'
holds "$(cat fetched/build/CMakeCache.txt)" '^CMAKE_BUILD_TYPE:STRING=$'
lacks "$(cat fetched/build/CMakeCache.txt)" 'GTest_DIR|^CPACK_'
if grep '"command".*_deps/metaopt-build/.*\.o ' fetched/build/compile_commands.json | grep -v -- ' -O[1-3] '; then
  fail "these files of metaopt are not optimised"
fi
