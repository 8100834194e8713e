#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <metaopt/detail/tables/find_layout.hpp>
#include <metaopt/detail/tables/totals.hpp>

// Reading tables as people keep them, for problems that have them. Not included by plugin.hpp.

namespace metaopt {

/// Walks the rows of a table, and gives their cells by role. Its errors say "source:line: cause".
class TableReader {
 public:
  /// Finds the columns by --columns or by their headings, and refuses a table that has neither. `text` must outlive it.
  TableReader(std::string_view text, const std::string& source, const std::vector<Role>& roles,
              const TableOptions& options = {})
      : TableReader(required_layout(text, source, roles, options)) {}

  explicit TableReader(detail::Layout layout)
      : layout_(std::move(layout)),
        row_(layout_.rows),
        decimals_(layout_.source, row_.separator(), layout_.options.decimal),
        totals_(layout_.columns.size()),
        numbers_(layout_.columns.size()),
        currencies_(layout_.columns.size()) {}

  /// Moves to the next row; false at the end.
  bool next() {
    while (row_.next()) {
      if (is_comment()) continue;
      if (row_.misquoted()) fail("a quoted cell is not closed, or has text after its closing quote");
      if (layout_.is_too_wide(row_)) {
        fail(std::string("the row has more cells than ") +
             (layout_.options.columns.empty() ? "the others" : "--columns names; add 'skip' for the rest") +
             "; a cell with the separator in it needs quotes");
      }
      if (read_numbers() && layout_.may_have_totals && totals_.is_total(layout_, row_, numbers_)) continue;
      totals_.add(numbers_);
      ++rows_read_;
      return true;
    }
    if (layout_.counts.empty() || layout_.counts == std::vector{rows_read_}) return false;
    layout_.fail("the table has " + std::to_string(rows_read_) + " rows, but the numbers above it start with " +
                 std::to_string(layout_.counts.front()) + "; only its count of rows may stand there");
  }

  [[nodiscard]] bool has(std::string_view role) const { return layout_.has(role); }

  /// Empty if the table has no such column.
  [[nodiscard]] std::string text(std::string_view role) const {
    const std::size_t first = layout_.place(row_, column(role));
    std::string joined = row_.text(first);
    for (std::size_t word = 1; role == "name" && word <= layout_.name_surplus(row_); ++word)
      joined.append(" ").append(row_.text(first + word));
    return joined;
  }

  /// Its column may carry one currency sign.
  [[nodiscard]] double number(std::string_view role) const { return number_at(column(role), role); }

  [[nodiscard]] std::string where() const { return layout_.where(row_); }
  [[noreturn]] void fail(const std::string& cause) const { layout_.fail(row_, cause); }

  /// Which column was taken for what, for `describe_instance`.
  [[nodiscard]] std::string description() const { return layout_.description(); }

  // For metaopt's own readers.

  [[nodiscard]] const detail::CsvReader& row() const { return row_; }
  [[nodiscard]] double number_at(std::size_t at, std::string_view what) const {
    if (at < numbers_.size() && !std::isnan(numbers_[at])) return numbers_[at];
    return decimals_.read(layout_.cell(row_, at), what, row_.line());
  }
  /// For a column that has one number, in any of its rows.
  void read_constant(std::string_view role, std::optional<double>& constant) const {
    if (text(role).empty()) return;
    if (number(role) != constant.value_or(number(role)))
      fail("the " + std::string(role) + " differs from that above, and there can be only one; --columns can skip it");
    constant = number(role);
  }

 private:
  static detail::Layout required_layout(std::string_view text, const std::string& source,
                                        const std::vector<Role>& roles, const TableOptions& options) {
    if (std::optional<detail::Layout> found = detail::find_layout(text, source, roles, options))
      return std::move(*found);
    std::string needed;
    for (const Role& role : roles) {
      if (role.is_required()) needed.append(needed.empty() ? "" : ",").append(role.name);
    }
    throw InputError(source + ": no row has the headings " + needed +
                     "; give each column's role in order, as in --columns " + needed);
  }

  [[nodiscard]] std::size_t column(std::string_view role) const {
    if (std::ranges::count(layout_.roles, role, &Role::name) > 0) return layout_.column(role);
    throw std::logic_error("it reads the column '" + std::string(role) + "', which is none of its table's roles");
  }

  [[nodiscard]] bool is_comment() const {
    if (!layout_.is_comment(row_)) return false;
    if (row_.may_be_marked_name() && layout_.columns[0].role == "name" && row_.cell(0).find_first_of("0123456789") == 1)
      fail(excerpt(row_.cell(0)) +
           " may be a name or a comment; put a name in quotes, or a blank after a comment's mark");
    return true;
  }

  /// False if the table has no columns of numbers.
  bool read_numbers() {
    bool has_numbers = false;
    for (std::size_t at = 0; at < numbers_.size(); ++at) {
      numbers_[at] = NAN;
      if (!layout_.columns[at].is_numeric) continue;
      has_numbers = true;
      const auto [amount, sign] = detail::split_currency(layout_.cell(row_, at));
      if (!sign.empty() && currencies_[at].empty()) currencies_[at] = sign;
      if (!sign.empty() && currencies_[at] != sign) {
        fail("the " + std::string(layout_.columns[at].role) + " is in " + std::string(sign) +
             ", but an earlier one is in " + std::string(currencies_[at]));
      }
      if (!decimals_.is_settled() && amount.find_first_of(".,") != std::string_view::npos) settle_decimals();
      numbers_[at] = decimals_.parse(amount).value_or(NAN);
    }
    return has_numbers;
  }

  void settle_decimals() {
    detail::CsvReader row = row_;
    do {
      for (std::size_t at = 0; at < numbers_.size() && !layout_.is_comment(row); ++at) {
        if (layout_.columns[at].is_numeric)
          decimals_.observe(detail::split_currency(layout_.cell(row, at)).amount, row.line());
      }
    } while (!decimals_.is_settled() && row.next());
    decimals_.settle(!layout_.roles.empty());
  }

  detail::Layout layout_;
  detail::CsvReader row_;
  detail::NumberReader decimals_;
  detail::Totals totals_;
  std::size_t rows_read_ = 0;
  // By column.
  std::vector<double> numbers_;  ///< NaN where the row has none
  std::vector<std::string_view> currencies_;
};

}  // namespace metaopt
