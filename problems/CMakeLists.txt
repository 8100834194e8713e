metaopt_built_in_folders(*)
