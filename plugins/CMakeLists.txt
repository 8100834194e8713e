metaopt_built_in_folders(algorithms/* surrogate)
metaopt_built_in_folders(operators/*)

find_package(Eigen3 REQUIRED NO_MODULE)
target_link_libraries(metaopt_surrogate PRIVATE Eigen3::Eigen)
# Eigen would otherwise fit its blocks to the processor's caches, and so add in another order on another machine.
target_compile_definitions(metaopt_surrogate PRIVATE EIGEN_NO_CPUID)

# So that two square roots can be one instruction. No result changes.
target_compile_options(metaopt_crossover PRIVATE $<$<CONFIG:Release>:-fno-math-errno>)
