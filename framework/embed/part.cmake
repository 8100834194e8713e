# libmetaopt.so: the host for programs that embed it. Its dependencies are private, so users need none of their headers.
metaopt_part(embed)
add_library(metaopt_library SHARED)
add_library(metaopt::host ALIAS metaopt_library)
target_link_libraries(metaopt_library PUBLIC metaopt::sdk PRIVATE
  metaopt_embed metaopt_tune metaopt_compare metaopt_check metaopt_runner metaopt_replay metaopt_report metaopt_host metaopt_base)
target_link_options(metaopt_library PRIVATE -Xlinker --version-script=${CMAKE_CURRENT_LIST_DIR}/exports.map)
set_target_properties(metaopt_library PROPERTIES
  OUTPUT_NAME metaopt EXPORT_NAME host VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR}
  LINK_DEPENDS ${CMAKE_CURRENT_LIST_DIR}/exports.map)
# It loads them at run time, so a project that builds only its own target needs them too.
add_dependencies(metaopt_library metaopt_plugins)
# Whoever has built the program can then install or package it.
if(METAOPT_ALL_PLUGINS)
  add_dependencies(metaopt_program metaopt_library)
endif()
