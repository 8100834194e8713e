find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)
find_package(nlohmann_json REQUIRED)

set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
# The product's speed is measured by benchmarks, so the tests are built for compile time.
set(CMAKE_CXX_FLAGS_RELEASE -O0)
set(CMAKE_CXX_FLAGS_SANITIZE -O0)

add_library(test_support STATIC support/support.cpp)
target_include_directories(test_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR} ${PROJECT_SOURCE_DIR})
target_link_libraries(test_support PUBLIC metaopt::sdk GTest::gmock rapidcheck nlohmann_json::nlohmann_json)
target_compile_definitions(test_support PRIVATE
  SOURCE_FOLDER="${PROJECT_SOURCE_DIR}" BUILD_FOLDER="${PROJECT_BINARY_DIR}")

metaopt_precompile(test_headers -O0 LIBRARIES metaopt::sdk GTest::gmock nlohmann_json::nlohmann_json
  HEADERS ${CMAKE_CURRENT_SOURCE_DIR}/support/support.hpp <metaopt/plugin.hpp>)
metaopt_use_precompiled(test_support test_headers)

add_library(test_in_process STATIC support/in_process.cpp)
target_link_libraries(test_in_process PUBLIC test_support metaopt::host)
metaopt_use_precompiled(test_in_process test_headers)

# test_plugin(NAME SOURCE): a library that the tests load, as build/tests/NAME.so.
metaopt_precompile(test_plugin_headers -O0 LIBRARIES metaopt::sdk HEADERS <metaopt/model.hpp> <metaopt/text_reader.hpp>)
function(test_plugin name source)
  metaopt_add_plugin(${name} ${source})
  set_target_properties(${name} PROPERTIES DEFINE_SYMBOL "")
  metaopt_use_precompiled(${name} test_plugin_headers)
endfunction()

# A folder's *_test.cpp files make one program, FOLDER_tests, compiled as one unit.
file(GLOB test_files CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */*_test.cpp)
list(TRANSFORM test_files REPLACE "/.*" "" OUTPUT_VARIABLE suites)
list(REMOVE_DUPLICATES suites)
foreach(suite IN LISTS suites)
  set(sources ${test_files})
  list(FILTER sources INCLUDE REGEX "^${suite}/")
  add_executable(${suite}_tests ${sources})
  target_link_libraries(${suite}_tests PRIVATE test_support)
  set_target_properties(${suite}_tests PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
  metaopt_use_precompiled(${suite}_tests test_headers)
  if(suite STREQUAL "cli")
    # By far the longest under the sanitizers, so it is cut into parts, which start first and run side by side.
    foreach(part RANGE 3)
      add_test(NAME cli_${part} COMMAND cli_tests --gtest_brief=1)
      set_tests_properties(cli_${part} PROPERTIES
        TIMEOUT 600 COST 1 ENVIRONMENT "GTEST_TOTAL_SHARDS=4;GTEST_SHARD_INDEX=${part}")
    endforeach()
  else()
    add_test(NAME ${suite} COMMAND ${suite}_tests --gtest_brief=1)
    set_tests_properties(${suite} PROPERTIES TIMEOUT 600)
  endif()
endforeach()

foreach(suite algorithms calls problems)
  target_link_libraries(${suite}_tests PRIVATE test_in_process)
endforeach()

# What else a folder needs: libraries, test plugins, scripts.
file(GLOB additions CONFIGURE_DEPENDS */*.cmake)
foreach(addition IN LISTS additions)
  include(${addition})
endforeach()

# No test may meet the plugins that its user has installed.
get_property(all_tests DIRECTORY PROPERTY TESTS)
set_property(TEST ${all_tests} APPEND PROPERTY ENVIRONMENT XDG_DATA_HOME=${CMAKE_CURRENT_BINARY_DIR}/no-data)
