cmake_minimum_required(VERSION 3.16)
project(box LANGUAGES CXX)

find_package(metaopt REQUIRED)
add_executable(box main.cpp)
target_link_libraries(box PRIVATE metaopt::host)
