#pragma once

#include <string>
#include <vector>

#include "base/record.hpp"

namespace metaopt::report {

/// A cell that a spreadsheet takes for text, and never for a formula.
std::string text_cell(std::string text);
/// A number as it is, and text as above, without control characters.
std::string value_cell(const base::Datum& value);
std::string csv_line(const std::vector<std::string>& cells);

}  // namespace metaopt::report
