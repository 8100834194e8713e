# The build for ThreadSanitizer has only these plugins, so name here each one that a test of this folder runs.
set(threaded_plugins backtracking cmaes de fronts ga hillclimb random function multiobjective nqueens tsp
  crossover eax mutation neighborhood replacement selection start)
list(TRANSFORM threaded_plugins PREPEND metaopt_)
add_dependencies(threads_tests awkward calls evolution failing metaopt_program ${threaded_plugins})
set_tests_properties(threads PROPERTIES
  ENVIRONMENT "TSAN_OPTIONS=halt_on_error=1 suppressions='${CMAKE_CURRENT_LIST_DIR}/suppressions.txt'")
