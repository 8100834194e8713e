# CPack runs this on the staged files. Its own call of dpkg-shlibdeps would make every library a hard dependency, but
# the MPI transport is loaded only for --mpi, so what it alone needs is merely recommended.
if(NOT CPACK_GENERATOR STREQUAL "DEB")
  return()
endif()

set(staged "${CPACK_TEMPORARY_DIRECTORY}${CPACK_PACKAGING_INSTALL_PREFIX}")
file(GLOB required "${staged}/bin/*" "${staged}/lib/*.so" "${staged}/lib/metaopt/*.so")
file(GLOB on_demand "${staged}/lib/metaopt/mpi/*.so")

# dpkg-shlibdeps insists on the layout of a source package.
set(source_package "${CPACK_TOPLEVEL_DIRECTORY}/shlibdeps")
file(WRITE "${source_package}/debian/control" "")
file(MAKE_DIRECTORY "${CPACK_TEMPORARY_DIRECTORY}/DEBIAN")
execute_process(COMMAND dpkg-shlibdeps -O --warnings=0 -dDepends ${required} -dRecommends ${on_demand}
  WORKING_DIRECTORY "${source_package}" OUTPUT_VARIABLE fields COMMAND_ERROR_IS_FATAL ANY)
file(REMOVE_RECURSE "${CPACK_TEMPORARY_DIRECTORY}/DEBIAN")

string(REGEX MATCH "shlibs:Depends=([^\n]+)" line "${fields}")
set(CPACK_DEBIAN_PACKAGE_DEPENDS "${CMAKE_MATCH_1}")
if(fields MATCHES "shlibs:Recommends=([^\n]+)")
  set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "${CMAKE_MATCH_1}, mpi-default-bin")
endif()
