# Each *_test.mjs here is a test for Node's test runner. METAOPT tells it where the program is.
file(GLOB page_tests CONFIGURE_DEPENDS ${CMAKE_CURRENT_LIST_DIR}/*_test.mjs)
foreach(script IN LISTS page_tests)
  cmake_path(GET script STEM name)
  string(REPLACE "_test" "" name pages_${name})
  add_test(NAME ${name} COMMAND node ${script})
  set_tests_properties(${name} PROPERTIES LABELS toolchain TIMEOUT 300 ENVIRONMENT METAOPT=$<TARGET_FILE:metaopt_program>)
endforeach()

# The lessons compile plugins, so they need the installed headers, which only a release build has.
if(CMAKE_BUILD_TYPE STREQUAL "Release")
  set_tests_properties(pages_lessons PROPERTIES FIXTURES_REQUIRED prefix LABELS "toolchain;manual"
    ENVIRONMENT "METAOPT=${PROJECT_BINARY_DIR}/tests/moved prefix/bin/metaopt")
else()
  set_tests_properties(pages_lessons PROPERTIES DISABLED ON)
endif()

test_plugin(replay_plugins ${CMAKE_CURRENT_LIST_DIR}/replay_plugins.cpp)
test_plugin(sudoku ${PROJECT_SOURCE_DIR}/docs/examples/lessons/sudoku.cpp)
