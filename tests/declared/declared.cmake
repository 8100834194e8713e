target_link_libraries(declared_tests PRIVATE ${CMAKE_DL_LIBS})
add_dependencies(declared_tests metaopt_declared)
