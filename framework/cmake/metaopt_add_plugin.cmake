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

# metaopt_install_plugin(TARGET): installs it for the user who runs `cmake --install`, in $XDG_DATA_HOME/metaopt/plugins.
# Under a prefix that the user has chosen, it goes to lib/metaopt, where a metaopt of that prefix finds it.
function(metaopt_install_plugin target)
  if(CMAKE_INSTALL_PREFIX_INITIALIZED_TO_DEFAULT)
    set(METAOPT_UNCHOSEN_PREFIX "${CMAKE_INSTALL_PREFIX}" CACHE INTERNAL "The prefix that CMake has filled in")
  endif()
  string(CONFIGURE [[
    set(folder "${CMAKE_INSTALL_PREFIX}/lib/metaopt")
    if(CMAKE_INSTALL_PREFIX STREQUAL "@METAOPT_UNCHOSEN_PREFIX@")
      set(folder "$ENV{HOME}/.local/share/metaopt/plugins")
      if(IS_ABSOLUTE "$ENV{XDG_DATA_HOME}")
        set(folder "$ENV{XDG_DATA_HOME}/metaopt/plugins")
      endif()
    endif()
    file(REMOVE "$ENV{DESTDIR}${folder}/$<TARGET_FILE_NAME:@target@>")  # or a build of the same second counts as installed
    file(INSTALL "$<TARGET_FILE:@target@>" DESTINATION "${folder}" USE_SOURCE_PERMISSIONS)]] code @ONLY)
  install(CODE "${code}")
endfunction()
