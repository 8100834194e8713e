# find_package(metaopt) gives metaopt_add_plugin, metaopt_install_plugin,
# metaopt::sdk (the headers) and metaopt::host (libmetaopt.so).
include("${CMAKE_CURRENT_LIST_DIR}/metaopt-targets.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/metaopt_add_plugin.cmake")
