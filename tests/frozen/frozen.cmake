add_test(NAME boundary COMMAND python3 ${CMAKE_CURRENT_LIST_DIR}/boundary.py)
set_tests_properties(boundary PROPERTIES LABELS toolchain)
metaopt_add_plugin(frozen_1 frozen/plugin_1.cpp)
