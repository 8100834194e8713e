find_package(Python REQUIRED COMPONENTS Interpreter)
add_test(NAME minizinc COMMAND Python::Interpreter -m pytest -q -p no:cacheprovider ${CMAKE_CURRENT_LIST_DIR})
set_tests_properties(minizinc PROPERTIES TIMEOUT 600
  ENVIRONMENT "PYTHONDONTWRITEBYTECODE=1;PREFIX=${PROJECT_BINARY_DIR}")
