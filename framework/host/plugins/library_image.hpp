#pragma once

#include <filesystem>
#include <string>

namespace metaopt::host {

/// The bytes of a shared library, from which a copy that shares nothing with an earlier build can be loaded.
/// Throws an InputError if the file is no whole library, since loading that would crash.
std::string read_library(const std::filesystem::path& library);

}  // namespace metaopt::host
