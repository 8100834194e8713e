# Libraries that the tests load, as build/tests/NAME.so.
foreach(name evolution rotate squares)
  metaopt_add_plugin(${name} ${PROJECT_SOURCE_DIR}/docs/examples/${name}.cpp)
endforeach()
metaopt_add_plugin(models plugins/models.cpp)
metaopt_add_plugin(awkward plugins/awkward.cpp)
metaopt_add_plugin(calls plugins/calls.cpp)
metaopt_add_plugin(failing plugins/failing.cpp)
metaopt_add_plugin(several plugins/several.cpp)

# Libraries that must be refused.
metaopt_add_plugin(other_abi plugins/unusable.cpp)
metaopt_add_plugin(no_entry plugins/unusable.cpp)
metaopt_add_plugin(unresolved plugins/unusable.cpp)
target_compile_definitions(other_abi PRIVATE OTHER_ABI)
target_compile_definitions(unresolved PRIVATE UNRESOLVED)
