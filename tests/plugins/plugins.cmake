foreach(name evolution rotate squares)
  test_plugin(${name} ${PROJECT_SOURCE_DIR}/docs/examples/${name}.cpp)
endforeach()
test_plugin(models plugins/models.cpp)
test_plugin(awkward plugins/awkward.cpp)
test_plugin(calls plugins/calls.cpp)
test_plugin(failing plugins/failing.cpp)
test_plugin(several plugins/several.cpp)
# As a user's plain compiler command builds it.
metaopt_add_plugin(edition plugins/edition.cpp)
set_target_properties(edition PROPERTIES CXX_VISIBILITY_PRESET default VISIBILITY_INLINES_HIDDEN OFF)

# Libraries that must be refused.
metaopt_add_plugin(other_abi plugins/unusable.cpp)
metaopt_add_plugin(first_abi plugins/unusable.cpp)
metaopt_add_plugin(no_entry plugins/unusable.cpp)
metaopt_add_plugin(unresolved plugins/unusable.cpp)
target_compile_definitions(other_abi PRIVATE OTHER_ABI=99)
target_compile_definitions(first_abi PRIVATE OTHER_ABI=1)
target_compile_definitions(unresolved PRIVATE UNRESOLVED)

add_library(kill_at_save MODULE plugins/kill_at_save.cpp)
set_target_properties(kill_at_save PROPERTIES PREFIX "")
target_compile_options(kill_at_save PRIVATE -fno-sanitize=all)
