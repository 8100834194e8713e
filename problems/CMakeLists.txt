metaopt_built_in_folders(* external minizinc nqueens)

# What several problems have in common: places with their distances, readers of files, and charts of plans.
find_library(UTF8PROC_LIBRARY utf8proc REQUIRED)
find_path(UTF8PROC_INCLUDE_DIR utf8proc.h REQUIRED)
file(GLOB shared_sources CONFIGURE_DEPENDS shared/*.cpp)
add_library(problems_shared STATIC ${shared_sources})
set_target_properties(problems_shared PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0 POSITION_INDEPENDENT_CODE ON
  CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
target_include_directories(problems_shared SYSTEM PRIVATE ${UTF8PROC_INCLUDE_DIR})
target_link_libraries(problems_shared PUBLIC metaopt::sdk PRIVATE ${UTF8PROC_LIBRARY})
foreach(user IN ITEMS metaopt_coloring metaopt_cvrp metaopt_tsp joined__)
  if(TARGET ${user})
    target_link_libraries(${user} PRIVATE problems_shared)
  endif()
endforeach()

# The counter is a library of its own, which its tests and benchmark use too.
find_package(hwy REQUIRED)
file(GLOB counting_sources CONFIGURE_DEPENDS nqueens/counting/*.cpp)
add_library(nqueens_counting STATIC ${counting_sources})
target_include_directories(nqueens_counting PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(nqueens_counting PUBLIC hwy::hwy)
target_link_libraries(metaopt_nqueens PRIVATE nqueens_counting)
# It needs only Highway's headers, and loading the library would slow every start.
target_link_options(metaopt_nqueens PRIVATE LINKER:--as-needed)

find_package(nlohmann_json REQUIRED)
find_package(tomlplusplus REQUIRED)
target_link_libraries(metaopt_external PRIVATE nlohmann_json::nlohmann_json tomlplusplus::tomlplusplus)
# Its time goes to the user's program, so a quicker build is worth more than quicker code.
target_compile_options(metaopt_external PRIVATE $<$<CONFIG:Release>:-O1> $<$<CONFIG:Sanitize>:-O0>)
set_target_properties(metaopt_external PROPERTIES DISABLE_PRECOMPILE_HEADERS ON)

# So that a distance's square root is one instruction. No result changes.
target_compile_options(metaopt_cvrp PRIVATE $<$<CONFIG:Release>:-fno-math-errno>)

# What MiniZinc needs to find and to start metaopt. The build tree has it too.
file(GLOB minizinc_library CONFIGURE_DEPENDS minizinc/library/*.mzn)
foreach(file IN LISTS minizinc_library)
  cmake_path(GET file FILENAME name)
  configure_file(${file} ${PROJECT_BINARY_DIR}/share/minizinc/metaopt/${name} COPYONLY)
endforeach()
configure_file(minizinc/metaopt.msc.in ${PROJECT_BINARY_DIR}/share/minizinc/solvers/metaopt.msc @ONLY)
configure_file(minizinc/fzn-metaopt.sh ${PROJECT_BINARY_DIR}/share/minizinc/solvers/fzn-metaopt COPYONLY)
install(DIRECTORY ${PROJECT_BINARY_DIR}/share/minizinc DESTINATION share USE_SOURCE_PERMISSIONS)
target_link_libraries(metaopt_minizinc PRIVATE ${CMAKE_DL_LIBS})
