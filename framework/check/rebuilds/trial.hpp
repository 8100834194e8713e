#pragma once

#include <optional>
#include <string>
#include <vector>

#include "host/configure/portfolio.hpp"

namespace metaopt::check {

/// Why a library's new build would end the run that has these slots, if it would. Its operators are called on the run's
/// kind of genome in a child process, so nothing here changes, and the problem evaluates nothing. `is_saved` if the run
/// has a checkpoint.
std::optional<std::string> try_new_build(host::Registry& registry, const std::string& library,
                                         const std::vector<host::Portfolio*>& slots, bool is_saved);

}  // namespace metaopt::check
