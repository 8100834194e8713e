# Tests of what an author gets: a prefix, the templates, the tutorials and the packages. They are mostly compiler runs,
# to which sanitizers add nothing.
if(NOT CMAKE_BUILD_TYPE STREQUAL "Release")
  return()
endif()

foreach(script IN ITEMS install templates printed_commands compilers diagnosis tutorials recipes embedding debian)
  add_test(NAME toolchain_${script} COMMAND bash ${CMAKE_CURRENT_LIST_DIR}/${script}.sh ${PROJECT_BINARY_DIR})
  set_tests_properties(toolchain_${script} PROPERTIES LABELS toolchain TIMEOUT 600 ENVIRONMENT CXX=${CMAKE_CXX_COMPILER})
  if(script STREQUAL "install")
    set_tests_properties(toolchain_install PROPERTIES FIXTURES_SETUP prefix)
  else()
    set_tests_properties(toolchain_${script} PROPERTIES FIXTURES_REQUIRED prefix)
  endif()
endforeach()

set_tests_properties(toolchain_tutorials toolchain_recipes toolchain_embedding toolchain_debian PROPERTIES LABELS "toolchain;manual")

add_executable(solver_tests ${CMAKE_CURRENT_LIST_DIR}/solver_tests.cpp ${CMAKE_CURRENT_LIST_DIR}/allocation_tests.cpp)
set_target_properties(solver_tests PROPERTIES UNITY_BUILD ON)
target_link_libraries(solver_tests PRIVATE metaopt::host test_support)
metaopt_use_precompiled(solver_tests test_headers)
add_dependencies(solver_tests metaopt_program)
add_test(NAME toolchain_solver COMMAND solver_tests --gtest_brief=1)
set_tests_properties(toolchain_solver PROPERTIES LABELS toolchain TIMEOUT 600)

# Never built: it gives the linter the templates and examples as one unit, each in a namespace of its own, so that the
# SDK is parsed once and not for every file.
file(GLOB samples CONFIGURE_DEPENDS
  ${PROJECT_SOURCE_DIR}/framework/scaffold/templates/*.cpp ${PROJECT_SOURCE_DIR}/docs/examples/*.cpp
  ${PROJECT_SOURCE_DIR}/docs/examples/lessons/*.cpp ${PROJECT_SOURCE_DIR}/docs/examples/models/*.cpp
  ${PROJECT_SOURCE_DIR}/docs/examples/recipes/*.cpp)
add_library(samples_for_lint OBJECT EXCLUDE_FROM_ALL ${samples})
target_link_libraries(samples_for_lint PRIVATE metaopt::sdk)
set_target_properties(samples_for_lint PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0 UNITY_BUILD_UNIQUE_ID SAMPLE
  UNITY_BUILD_CODE_BEFORE_INCLUDE [[
#include <metaopt/draft.hpp>
#include <metaopt/model.hpp>
#include <metaopt/neighbors.hpp>
#include <metaopt/population.hpp>
#include <metaopt/declared_model.hpp>
#include <metaopt/tree_encoding.hpp>
#include <numbers>
#include <valarray>
#include <metaopt/table_reader.hpp>
#include <metaopt/variation.hpp>
#define metaopt_plugin SAMPLE
namespace SAMPLE {]]
  UNITY_BUILD_CODE_AFTER_INCLUDE "}")
