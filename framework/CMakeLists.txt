add_library(metaopt_sdk INTERFACE)
add_library(metaopt::sdk ALIAS metaopt_sdk)
set_target_properties(metaopt_sdk PROPERTIES EXPORT_NAME sdk)
target_compile_features(metaopt_sdk INTERFACE cxx_std_20)
# Fused multiply-add rounds differently, and one seed must give one answer on every processor.
target_compile_options(metaopt_sdk INTERFACE -ffp-contract=off)
target_include_directories(metaopt_sdk INTERFACE
  $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:include>)
