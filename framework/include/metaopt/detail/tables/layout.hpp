#pragma once

#include <algorithm>
#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include <metaopt/detail/tables/csv_reader.hpp>
#include <metaopt/detail/tables/roles.hpp>

namespace metaopt::detail {

/// Where a table's data begin, and what its columns are. It refers to the table's text.
struct Layout {
  static constexpr std::size_t absent = std::string_view::npos / 2;

  struct Column {
    std::string_view role = "skip";
    bool is_numeric = false;
    bool is_required = false;
    std::string_view heading = {};
  };

  std::string source;
  CsvReader rows;  ///< just before the first row of data
  std::vector<Role> roles;
  TableOptions options;
  std::vector<Column> columns = {};
  bool has_header = false;               ///< perhaps one without words
  std::vector<std::size_t> counts = {};  ///< the whole numbers above a table without headings
  bool has_marked_names = false;         ///< every row starts as "#1001" does, so those are no comments
  bool may_have_totals = true;
  bool may_have_more_cells = false;

  void assign(std::size_t at, const Role& role) {
    columns[at] = {role.name, role.is_numeric(), role.is_required(), columns[at].heading};
  }

  /// Counted from 0, or `absent`.
  [[nodiscard]] std::size_t column(std::string_view role) const {
    const auto found = std::ranges::find(columns, role, &Column::role);
    return found == columns.end() ? absent : found - columns.begin();
  }
  [[nodiscard]] bool has(std::string_view role) const { return column(role) != absent; }
  [[nodiscard]] bool has_headings() const {
    return !std::ranges::all_of(columns, &std::string_view::empty, &Column::heading);
  }

  /// Between blanks, a name may be several words.
  [[nodiscard]] std::size_t name_surplus(const CsvReader& row) const {
    return row.has_blanks() && row.cells().size() > columns.size() && has("name") ? row.cells().size() - columns.size()
                                                                                  : 0;
  }
  [[nodiscard]] std::size_t place(const CsvReader& row, std::size_t at) const {
    const std::size_t surplus = name_surplus(row);
    return surplus > 0 && at > column("name") ? at + surplus : at;
  }
  [[nodiscard]] std::string_view cell(const CsvReader& row, std::size_t at) const { return row.cell(place(row, at)); }

  [[nodiscard]] bool is_comment(const CsvReader& row) const {
    return row.looks_like_comment() && !(has_marked_names && row.may_be_marked_name());
  }
  /// Moves a row past any comments; false at the end.
  bool next(CsvReader& row) const {
    while (row.next()) {
      if (!is_comment(row)) return true;
    }
    return false;
  }
  void start_at(std::size_t line) {
    for (CsvReader row = rows; row.next() && row.line() < line;) rows = row;
  }
  [[nodiscard]] bool is_too_wide(const CsvReader& row) const {
    return !may_have_more_cells && row.used() > columns.size() + name_surplus(row);
  }
  /// The row has all that the roles need, and no more.
  [[nodiscard]] bool fits(const CsvReader& row) const {
    for (std::size_t at = 0; at < columns.size(); ++at) {
      if (columns[at].is_required && !(columns[at].is_numeric ? is_amount(cell(row, at)) : !cell(row, at).empty()))
        return false;
    }
    return !is_too_wide(row);
  }

  /// The option that says all this, for a message.
  [[nodiscard]] std::string as_option() const {
    std::string list;
    for (const Column& one : columns) list.append(list.empty() ? "--columns " : ",").append(one.role);
    return list;
  }

  [[nodiscard]] std::string description() const {
    std::string text;
    for (const Column& one : columns) {
      const std::string heading = lower_case(one.heading);
      if (options.columns.empty() && has_header && one.role == "skip" && heading.empty()) continue;
      text.append(text.empty() ? "columns " : ", ").append(one.role);
      if (!heading.empty() && heading != one.role) text.append(" (").append(excerpt(heading)).append(")");
    }
    return text;
  }

  [[nodiscard]] std::string where(const CsvReader& row) const { return source + ":" + std::to_string(row.line()); }
  [[noreturn]] void fail(const std::string& cause) const { refuse(source, cause); }
  [[noreturn]] void fail(const CsvReader& row, const std::string& cause) const { refuse(where(row), cause); }
  /// For a row that only the user can tell from data: "count the jobs", "a job".
  [[noreturn]] void ask_for_header(const CsvReader& row, const std::string& may, const std::string& data) const {
    fail(row, "the row may " + may + "; if so, give --header yes, and if it is " + data + ", --header no");
  }
};

}  // namespace metaopt::detail
