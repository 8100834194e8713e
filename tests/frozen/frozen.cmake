add_test(NAME boundary COMMAND python3 ${CMAKE_CURRENT_LIST_DIR}/boundary.py)
add_test(NAME names COMMAND python3 ${CMAKE_CURRENT_LIST_DIR}/names.py)
set_tests_properties(boundary names PROPERTIES LABELS toolchain)

# Their sources must compile with today's headers.
metaopt_add_plugin(frozen_1 frozen/plugin_1.cpp)
metaopt_add_plugin(frozen_2 frozen/plugin_2.cpp)
metaopt_add_plugin(frozen_3 frozen/plugin_3.cpp)
add_executable(program_1 frozen/program_1.cpp)
target_link_libraries(program_1 PRIVATE metaopt::host)
add_test(NAME frozen_program_1 COMMAND program_1)
