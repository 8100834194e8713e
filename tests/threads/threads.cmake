add_dependencies(threads_tests awkward metaopt_program)
set_tests_properties(threads PROPERTIES
  ENVIRONMENT "TSAN_OPTIONS=halt_on_error=1 suppressions='${CMAKE_CURRENT_LIST_DIR}/suppressions.txt'")
