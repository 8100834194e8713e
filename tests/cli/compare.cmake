test_plugin(compare_plugins cli/compare_plugins.cpp)
add_dependencies(cli_tests compare_plugins)
target_sources(cli_tests PRIVATE ${PROJECT_SOURCE_DIR}/framework/compare/statistics/statistics.cpp)
target_include_directories(cli_tests PRIVATE ${PROJECT_SOURCE_DIR}/framework)

add_test(NAME latex COMMAND bash ${PROJECT_SOURCE_DIR}/tests/toolchain/latex.sh $<TARGET_FILE:metaopt_program>)
set_tests_properties(latex PROPERTIES LABELS toolchain SKIP_RETURN_CODE 77)
