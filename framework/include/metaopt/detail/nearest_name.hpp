#pragma once

#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

#include <metaopt/text_reader.hpp>

// For messages about a mistyped name. Not included by plugin.hpp.

namespace metaopt::detail {

/// Edit distance, where exchanging two neighbours is one edit.
inline std::size_t edits(std::string_view from, std::string_view to) {
  std::vector table(from.size() + 1, std::vector<std::size_t>(to.size() + 1));
  for (std::size_t i = 0; i <= from.size(); ++i) {
    for (std::size_t j = 0; j <= to.size(); ++j) {
      std::size_t& cell = table[i][j] = std::max(i, j);
      if (i == 0 || j == 0) continue;
      cell = std::min(
          {table[i - 1][j] + 1, table[i][j - 1] + 1, table[i - 1][j - 1] + (from[i - 1] == to[j - 1] ? 0 : 1)});
      if (i > 1 && j > 1 && from[i - 1] == to[j - 2] && from[i - 2] == to[j - 1]) {
        cell = std::min(cell, table[i - 2][j - 2] + 1);
      }
    }
  }
  return table.back().back();
}

/// The known name nearest to a mistyped one; empty if none is near.
inline std::string nearest_name(std::string_view typed, const std::vector<std::string>& known) {
  const std::string lowered = lower_case(typed.substr(0, 100));
  std::string nearest;
  const std::size_t too_many_edits = lowered.size() / 3 + 2;
  auto least = static_cast<double>(too_many_edits);
  for (const std::string& spelled : known) {
    const std::string name = lower_case(spelled);
    auto distance = static_cast<double>(detail::edits(lowered, name));
    // An abbreviation counts as two edits, and as a little less if it is the name's beginning.
    if (std::min(lowered.size(), name.size()) > 2) {
      if (name.find(lowered) != std::string::npos || lowered.starts_with(name)) distance = std::min(distance, 2.0);
      if (name.starts_with(lowered)) distance = std::min(distance, 1.5);
    }
    if (distance >= least) continue;
    least = distance;
    nearest = spelled;
  }
  return nearest;
}

}  // namespace metaopt::detail
