add_custom_target(metaopt_plugins)

# Each folder that matches the pattern becomes one built-in library, named after it: target metaopt_NAME, file NAME.so.
# Under AddressSanitizer they are compiled as one unit, which is quicker to build and to load, and NAME.so only hands on
# its part of that. Those named after the pattern have flags of their own, and always stay apart.
function(metaopt_built_in_folders pattern)
  file(GLOB entry_files CONFIGURE_DEPENDS ${pattern}/plugin.cpp)
  string(MAKE_C_IDENTIFIER "joined_${pattern}" joined)
  set(joined_text "")
  foreach(entry_file IN LISTS entry_files)
    cmake_path(GET entry_file PARENT_PATH folder)
    cmake_path(GET folder FILENAME name)
    file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
    if(CMAKE_CXX_FLAGS MATCHES "-fsanitize=address" AND NOT name IN_LIST ARGN)
      string(MAKE_C_IDENTIFIER "metaopt_plugin_${name}" entry)
      list(JOIN sources "\"\n#include \"" included)
      string(APPEND joined_text "#define metaopt_plugin ${entry}\n#include \"${included}\"\n#undef metaopt_plugin\n")
      file(CONFIGURE OUTPUT ${name}_entry.cpp CONTENT [[
namespace metaopt::abi { struct Descriptor; }
extern "C" const metaopt::abi::Descriptor* @entry@();
extern "C" __attribute__((visibility("default"))) const metaopt::abi::Descriptor* metaopt_plugin() { return @entry@(); }
]] @ONLY)
      metaopt_add_plugin(metaopt_${name} ${CMAKE_CURRENT_BINARY_DIR}/${name}_entry.cpp)
      target_link_libraries(metaopt_${name} PRIVATE ${joined})
    else()
      metaopt_add_plugin(metaopt_${name} ${sources})
      set_target_properties(metaopt_${name} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
      metaopt_use_precompiled(metaopt_${name} plugin_headers)
    endif()
    set_target_properties(metaopt_${name} PROPERTIES
      OUTPUT_NAME ${name} LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/metaopt)
    # Every start maps each of these, which takes less time with two segments than with four.
    target_link_options(metaopt_${name} PRIVATE LINKER:-z,noseparate-code,--as-needed)
    if(METAOPT_ALL_PLUGINS)
      add_dependencies(metaopt_plugins metaopt_${name})
    endif()
    install(TARGETS metaopt_${name} LIBRARY DESTINATION lib/metaopt)
  endforeach()
  if(joined_text)
    file(CONFIGURE OUTPUT ${joined}.cpp CONTENT "@joined_text@" @ONLY)
    add_library(${joined} SHARED ${CMAKE_CURRENT_BINARY_DIR}/${joined}.cpp)
    target_link_libraries(${joined} PRIVATE metaopt::sdk)
    metaopt_use_precompiled(${joined} plugin_headers)
  endif()
endfunction()
