add_test(NAME boundary COMMAND python3 ${CMAKE_CURRENT_LIST_DIR}/boundary.py)
set_tests_properties(boundary PROPERTIES LABELS toolchain)

# Each is built twice: with today's headers, since its source must still compile, and with the released ones, since the
# binaries that people made then must still run.
foreach(suffix IN ITEMS "" _binary)
  metaopt_add_plugin(frozen_1${suffix} frozen/plugin_1.cpp)
  add_executable(program_1${suffix} frozen/program_1.cpp)
  target_link_libraries(program_1${suffix} PRIVATE metaopt::host)
  add_test(NAME frozen_program_1${suffix} COMMAND program_1${suffix})
endforeach()
foreach(target IN ITEMS frozen_1_binary program_1_binary)
  target_include_directories(${target} BEFORE PRIVATE ${CMAKE_CURRENT_LIST_DIR}/include-1)
endforeach()

metaopt_add_plugin(frozen_2 frozen/plugin_2.cpp)
