# metaopt_optimise_by_default(TARGET): with no build type CMake would not optimise, which makes a search many times slower.
function(metaopt_optimise_by_default target)
  if(NOT CMAKE_CXX_FLAGS MATCHES "(^| )-O")
    target_compile_options(${target} BEFORE PRIVATE $<$<CONFIG:>:-O2>)
  endif()
endfunction()

# metaopt_add_plugin(NAME SOURCE...) builds the plugin library NAME.so.
function(metaopt_add_plugin name)
  add_library(${name} MODULE ${ARGN})
  target_link_libraries(${name} PRIVATE metaopt::sdk)
  set_target_properties(${name} PROPERTIES PREFIX "" CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
  metaopt_optimise_by_default(${name})
endfunction()
