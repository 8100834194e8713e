# Headers that are parsed once. The product has them only in the sanitizer builds, so that the release build notices a
# missing #include.

# metaopt_precompile(NAME OPTIMISATION LIBRARIES TARGET... HEADERS HEADER...)
function(metaopt_precompile name optimisation)
  cmake_parse_arguments(PARSE_ARGV 2 given "" "" "LIBRARIES;HEADERS")
  file(CONFIGURE OUTPUT ${name}.cpp CONTENT "")
  add_library(${name} OBJECT EXCLUDE_FROM_ALL ${CMAKE_CURRENT_BINARY_DIR}/${name}.cpp)
  target_link_libraries(${name} PRIVATE ${given_LIBRARIES})
  target_compile_options(${name} PRIVATE ${optimisation})
  target_precompile_headers(${name} PRIVATE ${given_HEADERS})
  # The result holds absolute paths, so a compiler cache must not hand it to another checkout.
  set_target_properties(${name} PROPERTIES CXX_COMPILER_LAUNCHER "")
endfunction()

# metaopt_use_precompiled(TARGET NAME): both must have the same optimisation and sanitizers.
function(metaopt_use_precompiled target name)
  if(TARGET ${name})
    target_precompile_headers(${target} REUSE_FROM ${name})
    target_compile_options(${target} PRIVATE -fPIC)  # a program would get -fPIE, which counts as a difference
  endif()
endfunction()
