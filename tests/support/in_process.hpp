#pragma once

#include "support/support.hpp"

namespace in_process {

/// As support::json_of, but a run is made by the library in this process, which saves loading every plugin again.
/// Other commands, and options that only the program has, still go to the program.
support::Json json_of(const std::string& arguments);

}  // namespace in_process
