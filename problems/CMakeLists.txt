metaopt_built_in_folders(*)

# The counter is a library of its own, which its tests and benchmark use too.
find_package(hwy REQUIRED)
file(GLOB counting_sources CONFIGURE_DEPENDS nqueens/counting/*.cpp)
add_library(nqueens_counting STATIC ${counting_sources})
target_include_directories(nqueens_counting PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(nqueens_counting PUBLIC hwy::hwy)
target_link_libraries(metaopt_nqueens PRIVATE nqueens_counting)
