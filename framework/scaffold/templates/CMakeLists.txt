cmake_minimum_required(VERSION 3.16)
project(my-name_plugin LANGUAGES CXX)

find_package(metaopt REQUIRED)

# Builds my-name.so, optimised unless you choose a build type such as Debug.
metaopt_add_plugin(my-name_plugin my-name.cpp)
set_target_properties(my-name_plugin PROPERTIES OUTPUT_NAME my-name)

# `cmake --install` puts it where metaopt finds it without --plugin.
metaopt_install_plugin(my-name_plugin)
