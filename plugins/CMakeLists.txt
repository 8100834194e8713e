metaopt_built_in_folders(algorithms/*)
metaopt_built_in_folders(operators/*)
