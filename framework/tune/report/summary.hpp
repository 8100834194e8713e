#pragma once

#include "tune/report/findings.hpp"

namespace metaopt::tune {

/// For the terminal. It ends with the winner, ready to paste.
std::string tuning_text(const Findings& findings, const std::filesystem::path& folder);
compare::Json tuning_json(const Findings& findings);

}  // namespace metaopt::tune
