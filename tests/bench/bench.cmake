add_executable(task_spread EXCLUDE_FROM_ALL bench/task_spread.cpp)
target_link_libraries(task_spread PRIVATE nqueens_counting)

# defaults.py builds this itself. Here it is only made known to the linter.
add_library(plain_models OBJECT EXCLUDE_FROM_ALL bench/plain_models/plugin.cpp)
target_link_libraries(plain_models PRIVATE metaopt::sdk)
