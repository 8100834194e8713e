#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include <metaopt/detail/tables/csv_reader.hpp>
#include <metaopt/detail/tables/decimals.hpp>
#include <metaopt/detail/tables/label.hpp>

// What a table's columns are for, and how to tell from its text. Not included by plugin.hpp.

namespace metaopt {

/// What a column is for. The role called "name" is optional text; without such a heading it is the first column of
/// text.
struct Role {
  enum Kind {
    number,
    optional_number,
    number_on_request,  ///< only --columns can give it to a column
    text
  };

  std::string_view name;
  std::vector<std::string_view> headings = {};  ///< that mean the same as its name
  Kind kind = number;

  [[nodiscard]] bool is_name() const { return name == "name"; }
  [[nodiscard]] bool is_numeric() const { return kind != text && !is_name(); }
  [[nodiscard]] bool is_required() const { return (kind == number || kind == text) && !is_name(); }

  [[nodiscard]] bool is_called(const Label& label) const {
    return label.is(name) || std::ranges::any_of(headings, [&](std::string_view word) { return label.is(word); });
  }
  [[nodiscard]] bool is_mentioned(const Label& label) const {
    return label.has({name}) || std::ranges::any_of(headings, [&](std::string_view word) { return label.has({word}); });
  }
};

namespace detail {

/// In the order of their claim: a table with semicolons may have commas in its numbers, and any may have blanks.
inline constexpr std::array table_separators{';', '\t', '|', ',', CsvReader::blanks};

/// The first separator that splits a fair share of the first rows.
inline char find_separator(std::string_view text) {
  std::array<int, table_separators.size()> split{};
  for (std::size_t i = 0; i < split.size(); ++i) {
    CsvReader rows(text, table_separators[i]);
    for (int sampled = 0; sampled < 50 && rows.next();) {
      if (rows.looks_like_comment()) continue;
      ++sampled;
      split[i] += rows.filled() > 1 ? 1 : 0;
    }
  }
  const int most = std::ranges::max(split);
  const auto found = std::ranges::find_if(split, [&](int count) { return 2 * count > most; });
  return found == split.end() ? CsvReader::blanks : table_separators[found - split.begin()];
}

/// A row that may be a table's header, with the row below it.
class HeaderRow {
 public:
  explicit HeaderRow(const CsvReader& row) : headings(row.cells()), below_(row) {
    has_row_below_ = below_.next();
    // R quotes its text, and writes no heading for the names of its rows.
    if (width_below() == headings.size() + 1 && row.starts_with_quote() && below_.starts_with_quote()) {
      headings.insert(headings.begin(), "");
    }
    if (row.separator() != CsvReader::blanks) return;
    std::erase_if(headings, [](std::string_view cell) { return cell.starts_with('(') || cell.starts_with('['); });
    if (row.looks_like_comment() && headings.size() > below_.cells().size()) headings.erase(headings.begin());
  }

  /// The columns that have a role's heading. Failing that, and unless `plain`, those with a short one that mentions it.
  [[nodiscard]] std::vector<std::size_t> columns_of(const Role& role, const std::vector<Role>& all, bool plain) const {
    std::vector<std::size_t> exact;
    std::vector<std::size_t> longer;
    for (std::size_t column = 0; column < headings.size(); ++column) {
      if (headings[column].find_first_not_of("0123456789.- \t") == std::string_view::npos) continue;  // saves time
      const Label label(headings[column]);
      if (role.is_called(label)) exact.push_back(column);
      if (plain || label.size() > 3 || !role.is_mentioned(label)) continue;
      const auto is_rival = [&](const Role& other) {
        return &other != &role && other.is_required() && other.is_mentioned(label);
      };
      if (label.has({"per", "limit", "max", "maximum", "capacity"}) || std::ranges::any_of(all, is_rival)) continue;
      longer.push_back(column);
    }
    return exact.empty() ? longer : exact;
  }

  [[nodiscard]] bool heads_number(std::size_t column) const { return has_row_below_ && is_amount(below_.cell(column)); }
  [[nodiscard]] bool heads_text(std::size_t column) const {
    return has_row_below_ && !below_.cell(column).empty() && !heads_number(column);
  }
  [[nodiscard]] std::size_t width_below() const { return has_row_below_ ? below_.cells().size() : 0; }

  std::vector<std::string_view> headings;

 private:
  CsvReader below_;
  bool has_row_below_;
};

}  // namespace detail
}  // namespace metaopt
