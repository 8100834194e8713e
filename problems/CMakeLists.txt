metaopt_built_in_folders(* external nqueens)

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
