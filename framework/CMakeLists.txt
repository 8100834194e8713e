add_library(metaopt_sdk INTERFACE)
add_library(metaopt::sdk ALIAS metaopt_sdk)
set_target_properties(metaopt_sdk PROPERTIES EXPORT_NAME sdk)
target_compile_features(metaopt_sdk INTERFACE cxx_std_20)
# Fused multiply-add rounds differently, and one seed must give one answer on every processor.
target_compile_options(metaopt_sdk INTERFACE -ffp-contract=off)
target_include_directories(metaopt_sdk INTERFACE
  $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:include>)

find_package(Boost 1.74 CONFIG REQUIRED COMPONENTS program_options)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(TBB REQUIRED)
find_package(Threads REQUIRED)
find_package(ZLIB REQUIRED)

if(CMAKE_BUILD_TYPE STREQUAL "Sanitize")
  metaopt_precompile(plugin_headers -O1 LIBRARIES metaopt::sdk HEADERS <metaopt/plugin.hpp> <metaopt/text_reader.hpp>)
  metaopt_precompile(framework_headers -O0 LIBRARIES metaopt::sdk fmt::fmt
    HEADERS <algorithm> <cmath> <filesystem> <fstream> <functional> <future> <map> <set> <fmt/format.h> <fmt/ranges.h>)
endif()

# Each folder is compiled as one unit, which takes a fraction of the time. Hot loops are in the plugins, so -O1 will do.
function(metaopt_part folder)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  list(FILTER sources EXCLUDE REGEX "/scaffold/templates/")
  string(REPLACE "/" "_" name metaopt_${folder})
  add_library(${name} OBJECT ${sources})
  set_target_properties(${name} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
  target_include_directories(${name} PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
  target_compile_definitions(${name} PRIVATE METAOPT_VERSION="${PROJECT_VERSION}" $<$<CONFIG:Sanitize>:METAOPT_SANITIZED>)
  target_compile_options(${name} PRIVATE $<$<CONFIG:Release>:-O1> $<$<CONFIG:Sanitize>:-O0>)
  target_link_libraries(${name} PUBLIC
    metaopt::sdk Boost::program_options fmt::fmt nlohmann_json::nlohmann_json TBB::tbb Threads::Threads ZLIB::ZLIB
    ${CMAKE_DL_LIBS})
  metaopt_use_precompiled(${name} framework_headers)
endfunction()

metaopt_part(base)
metaopt_part(host)
# Any other library in their folder has been installed by the user.
file(GLOB built_ins CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/plugins/*/*/plugin.cpp ${PROJECT_SOURCE_DIR}/problems/*/plugin.cpp)
list(TRANSFORM built_ins REPLACE ".*/([^/]+)/plugin.cpp" "\\1")
list(JOIN built_ins "," built_ins)
target_compile_definitions(metaopt_host PRIVATE METAOPT_BUILT_INS="${built_ins}" BOOST_DLL_USE_STD_FS)
# ThreadSanitizer cannot see how oneTBB's prebuilt library hands tasks over; threads.hpp shows it that order instead.
set_source_files_properties(host/parallel/thread_pool.cpp
  PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON SKIP_PRECOMPILE_HEADERS ON COMPILE_OPTIONS -fno-sanitize=thread)
# Every evaluation of a population or a model passes through these.
set_source_files_properties(base/model/maker.cpp host/evaluate/hosted_run.cpp host/evaluate/front.cpp
  PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON SKIP_PRECOMPILE_HEADERS ON COMPILE_OPTIONS $<$<CONFIG:Release>:-O3>)
metaopt_part(report)
metaopt_part(runner)
metaopt_part(cli)

add_executable(metaopt_program)
set_target_properties(metaopt_program PROPERTIES OUTPUT_NAME metaopt)
target_link_libraries(metaopt_program PRIVATE metaopt_cli metaopt_runner metaopt_report metaopt_host metaopt_base)
add_dependencies(metaopt_program metaopt_plugins)
install(TARGETS metaopt_program RUNTIME DESTINATION bin)
install(DIRECTORY include/ DESTINATION include)

# A larger feature of the program keeps its sources, and what else it needs built, in a folder with a part.cmake.
file(GLOB parts CONFIGURE_DEPENDS */part.cmake */*/part.cmake)
foreach(part IN LISTS parts)
  include(${part})
endforeach()
