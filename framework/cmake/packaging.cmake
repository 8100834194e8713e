# The CMake package, which the build tree has as well as an installed prefix, and the Debian package.
include(CMakePackageConfigHelpers)

set(package_folder lib/cmake/metaopt)
set(package_files ${CMAKE_CURRENT_LIST_DIR}/metaopt-config.cmake ${CMAKE_CURRENT_LIST_DIR}/metaopt_add_plugin.cmake)
set(version_file ${PROJECT_BINARY_DIR}/${package_folder}/metaopt-config-version.cmake)
write_basic_package_version_file(${version_file} COMPATIBILITY SameMajorVersion)

install(TARGETS metaopt_sdk metaopt_library EXPORT metaopt-targets LIBRARY DESTINATION lib)
install(EXPORT metaopt-targets NAMESPACE metaopt:: DESTINATION ${package_folder})
install(FILES ${package_files} ${version_file} DESTINATION ${package_folder})
install(DIRECTORY docs/ DESTINATION share/doc/metaopt)

export(EXPORT metaopt-targets NAMESPACE metaopt:: FILE ${PROJECT_BINARY_DIR}/${package_folder}/metaopt-targets.cmake)
foreach(package_file IN LISTS package_files)
  configure_file(${package_file} ${PROJECT_BINARY_DIR}/${package_folder} COPYONLY)
endforeach()

if(NOT PROJECT_IS_TOP_LEVEL)
  # The build type is the enclosing project's to choose. If it has none, only metaopt's own targets are optimised.
  get_directory_property(folders SUBDIRECTORIES)
  foreach(folder IN LISTS folders)
    get_directory_property(targets DIRECTORY ${folder} BUILDSYSTEM_TARGETS)
    foreach(target IN LISTS targets)
      get_target_property(type ${target} TYPE)
      if(NOT type MATCHES "INTERFACE_LIBRARY|UTILITY")
        metaopt_optimise_by_default(${target})
      endif()
    endforeach()
  endforeach()
  return()
endif()

set(CPACK_GENERATOR DEB)
set(CPACK_SOURCE_GENERATOR "")
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "metaopt" CACHE STRING "The Maintainer field of the Debian package: Name <address>")
set(CPACK_PACKAGE_DESCRIPTION "The metaopt program, its built-in problems, algorithms and operators,
the headers for writing plugins, and the library for embedding it.")
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
  OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "cmake, g++ | c++-compiler, minizinc")
# CPack can write these too, but then warns of every plugin that it has no soname.
set(control ${PROJECT_BINARY_DIR}/debian)
file(WRITE ${control}/shlibs "libmetaopt ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR} metaopt (>= ${PROJECT_VERSION})\n")
file(WRITE ${control}/triggers "activate-noawait ldconfig\n")
set(CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA ${control}/shlibs ${control}/triggers)
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)
set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_LIST_DIR}/debian_dependencies.cmake)
include(CPack)
