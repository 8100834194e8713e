#pragma once

#include <algorithm>
#include <metaopt/text_reader.hpp>
#include <optional>
#include <string>
#include <string_view>

namespace knapsack {

struct Price {
  std::string_view amount;
  std::string_view sign;  ///< empty if there is none
};

/// Takes a currency sign off either end of a cell.
inline Price split_currency(std::string_view cell) {
  for (const std::string_view sign : {"$", "€", "£", "¥", "₹"}) {
    if (!cell.starts_with(sign) && !cell.ends_with(sign)) continue;
    std::string_view amount = cell.substr(cell.starts_with(sign) ? sign.size() : 0, cell.size() - sign.size());
    for (const std::string_view space : {"\u00A0", "\u202F"}) {
      if (amount.starts_with(space)) amount.remove_prefix(space.size());
      if (amount.ends_with(space)) amount.remove_suffix(space.size());
    }
    return {metaopt::trimmed(amount), sign};
  }
  return {cell, ""};
}

/// The digits of "1,234,567" without the marks between their groups; nothing if it is not grouped so.
inline std::optional<std::string> ungrouped(std::string_view text, std::string_view grouper) {
  const std::size_t first = text.find(grouper);
  if (first == 0 || first > 3 || text.front() == '0') return std::nullopt;
  std::string digits(text.substr(0, first));
  for (text.remove_prefix(first); !text.empty(); text.remove_prefix(grouper.size() + 3)) {
    if (!text.starts_with(grouper) || text.size() < grouper.size() + 3) return std::nullopt;
    digits += text.substr(grouper.size(), 3);
  }
  if (digits.find_first_not_of("0123456789", 1) != std::string::npos) return std::nullopt;  // a sign may lead
  return digits;
}

/// A spreadsheet's number whose decimal mark is `mark`, a point or a comma. The other one, an apostrophe or a space
/// (plain, no-break or narrow) may group the thousands.
inline std::optional<double> parse_decimal(std::string_view cell, char mark) {
  const char* other_mark = mark == '.' ? "," : ".";
  const std::string_view whole = cell.substr(0, cell.find(mark));
  std::string plain(cell);
  for (const char* grouper : {other_mark, "'", " ", "\u00A0", "\u202F"}) {
    if (const auto digits = ungrouped(whole, grouper)) plain = *digits + std::string(cell.substr(whole.size()));
  }
  if (plain.find(other_mark) != std::string::npos) return std::nullopt;
  std::ranges::replace(plain, mark, '.');
  return metaopt::parse_number<double>(plain);
}

}  // namespace knapsack
