# The Python package. In a wheel the whole prefix lies inside it; in the build folder, links stand for that.
option(METAOPT_PYTHON "Build the Python package (needs pybind11)" OFF)
if(NOT METAOPT_PYTHON)
  return()
endif()

find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module)
find_package(pybind11 CONFIG REQUIRED)

Python_add_library(metaopt_python MODULE WITH_SOABI ${CMAKE_CURRENT_LIST_DIR}/core/module.cpp)
target_link_libraries(metaopt_python PRIVATE metaopt::host pybind11::headers)
target_compile_definitions(metaopt_python PRIVATE METAOPT_VERSION="${PROJECT_VERSION}")
target_compile_options(metaopt_python PRIVATE $<$<CONFIG:Release>:-O1>)
set_target_properties(metaopt_python PROPERTIES
  OUTPUT_NAME _core LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/python/metaopt INSTALL_RPATH $ORIGIN/lib)
add_dependencies(metaopt_python metaopt_program)

block()
  set(package ${PROJECT_BINARY_DIR}/python/metaopt)
  file(MAKE_DIRECTORY ${package})
  file(GLOB sources CONFIGURE_DEPENDS ${CMAKE_CURRENT_LIST_DIR}/metaopt/*.py* ${CMAKE_CURRENT_LIST_DIR}/metaopt/py.typed)
  foreach(linked IN LISTS sources ITEMS ${PROJECT_BINARY_DIR}/bin ${CMAKE_CURRENT_SOURCE_DIR}/include)
    cmake_path(GET linked FILENAME name)
    file(CREATE_LINK ${linked} ${package}/${name} SYMBOLIC)
  endforeach()
endblock()

if(SKBUILD)
  install(TARGETS metaopt_python LIBRARY DESTINATION .)
  install(FILES ${CMAKE_CURRENT_LIST_DIR}/_metaopt_command.py DESTINATION ..)
  # A wheel has no links, so each name of the library would be a copy.
  set_property(TARGET metaopt_library PROPERTY VERSION)
  set_property(TARGET metaopt_library PROPERTY SOVERSION)
endif()
