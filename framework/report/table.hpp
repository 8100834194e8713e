#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "base/record.hpp"

// Tables and their cells, for the terminal.

namespace metaopt::report {

using Table = std::vector<std::vector<std::string>>;

/// Columns aligned to the left, two spaces apart.
std::string table_text(const Table& rows, const std::string& indent = "");
/// "1,234,567"
std::string grouped(std::uint64_t number);
/// A real number gets 12 digits.
std::string shown(const base::Datum& datum);

/// "1 run", "1,234 runs"
std::string counted(std::uint64_t number, const std::string& noun);
/// "0.0004 s", "12.3 s", "5 min 2 s", "3 h 20 min"
std::string duration_text(double seconds);

}  // namespace metaopt::report
