#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace fuzz {

/// A file with these bytes, which lasts until the next call.
std::string file_with(std::string_view bytes);

/// Sets a run up, and unless `iterations` is 0, takes so many and shows the result. Only an InputError that says
/// something is a right way to fail.
void try_run(const std::vector<std::string>& arguments, int iterations);

/// Of a file in tests.
std::string test_file(const std::string& name);

}  // namespace fuzz
