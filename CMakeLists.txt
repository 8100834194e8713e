cmake_minimum_required(VERSION 3.25)
project(metaopt VERSION 0.3.0 DESCRIPTION "A metaheuristic framework with run-time plugins" LANGUAGES CXX)

set(oldest_GNU 12)
set(oldest_Clang 18)
if(CMAKE_CXX_COMPILER_VERSION VERSION_LESS "${oldest_${CMAKE_CXX_COMPILER_ID}}")
  message(FATAL_ERROR "${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION} cannot build metaopt, which needs gcc "
    "${oldest_GNU} or clang ${oldest_Clang} at least. On Debian 12, configure a fresh folder with CXX=g++ or CXX=clang++-19.")
endif()

option(METAOPT_TESTS "Build the tests (needs GoogleTest and RapidCheck)" OFF)
option(METAOPT_FUZZERS "With the tests, build the fuzz targets (needs clang)" OFF)
option(METAOPT_ALL_PLUGINS "Building the program or the library builds every built-in plugin" ON)
option(METAOPT_WARNINGS_AS_ERRORS "Fail on compiler warnings" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_COMPILE_WARNING_AS_ERROR ${METAOPT_WARNINGS_AS_ERRORS})
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion)

# The build tree is laid out like an installed prefix, so the program finds its plugins in the same way in both.
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)

include(framework/cmake/metaopt_add_plugin.cmake)
include(framework/cmake/precompiled_headers.cmake)
include(framework/cmake/built_in.cmake)

add_subdirectory(framework)
add_subdirectory(plugins)
add_subdirectory(problems)
include(framework/cmake/packaging.cmake OPTIONAL)

if(METAOPT_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
