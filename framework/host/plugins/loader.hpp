#pragma once

#include <filesystem>
#include <metaopt/abi/component.hpp>

namespace metaopt::host {

/// PREFIX/lib/metaopt, found from where this code itself was loaded, so that a prefix can be moved.
std::filesystem::path built_in_folder();

/// The address of a symbol of one of metaopt's own libraries, which is loaded for good. Throws an InputError with the
/// reason.
void* load_symbol(const std::filesystem::path& library, const char* symbol);

/// Loads a plugin for good. A user's is loaded as a copy, so its file may be written to at any time, and is loaded anew
/// once it has changed. Throws an InputError that names the file and says why it is no usable plugin.
const abi::Descriptor& load_plugin(const std::filesystem::path& library, bool is_built_in = false);

}  // namespace metaopt::host
