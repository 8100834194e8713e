#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <string_view>

#include <metaopt/text_reader.hpp>

namespace knapsack {

/// A spreadsheet's number whose decimal mark is `mark`, a point or a comma. The other may group the thousands.
inline std::optional<double> parse_decimal(std::string_view cell, char mark) {
  const char grouper = mark == '.' ? ',' : '.';
  const std::string_view whole = cell.substr(0, cell.find(mark));
  std::string plain(cell);
  if (const std::size_t first = whole.find(grouper); first != std::string_view::npos) {
    if (first == 0 || first > 3 || whole.front() == '0' || (whole.size() - first) % 4 != 0) return std::nullopt;
    for (std::size_t i = first; i < whole.size(); ++i) {
      if ((whole[i] == grouper) != ((i - first) % 4 == 0)) return std::nullopt;
    }
    plain = whole;
    std::erase(plain, grouper);
    plain += cell.substr(whole.size());
  }
  if (plain.find(grouper) != std::string::npos) return std::nullopt;
  std::ranges::replace(plain, mark, '.');
  return metaopt::parse_number<double>(plain);
}

}  // namespace knapsack
