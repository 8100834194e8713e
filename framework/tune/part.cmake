metaopt_part(tune)
target_include_directories(metaopt_tune PRIVATE ${PROJECT_BINARY_DIR}/generated)
target_link_libraries(metaopt_program PRIVATE metaopt_tune)
