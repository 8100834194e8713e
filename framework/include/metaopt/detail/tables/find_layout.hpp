#pragma once

#include <algorithm>
#include <array>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include <metaopt/detail/tables/layout.hpp>

// Every guess about a table is made here, before its rows are read.

namespace metaopt::detail {

/// In the order of their claim: a table with semicolons may have commas in its numbers, and any may have blanks.
inline constexpr std::array table_separators{';', '\t', '|', ',', CsvReader::blanks};

/// The first separator that splits a fair share of the first rows.
inline char find_separator(std::string_view text) {
  std::array<int, table_separators.size()> split{};
  for (std::size_t i = 0; i < split.size(); ++i) {
    CsvReader rows(text, table_separators[i]);
    for (int sampled = 0; sampled < 50 && rows.next();) {
      if (rows.looks_like_comment() && !rows.may_be_marked_name()) continue;
      ++sampled;
      split[i] += rows.filled() > 1 ? 1 : 0;
    }
  }
  const int most = std::ranges::max(split);
  const auto found = std::ranges::find_if(split, [&](int count) { return 2 * count > most; });
  return found == split.end() ? CsvReader::blanks : table_separators[found - split.begin()];
}

/// With no columns yet.
inline Layout empty_layout(std::string_view text, const std::string& source, const std::vector<Role>& roles,
                           const TableOptions& options) {
  const std::string_view content = trimmed(text);
  const bool is_markup = content.starts_with('<') && content.ends_with('>');
  if (is_markup || (content.find_first_of("{[") == 0 && content.find("\":") != std::string_view::npos))
    refuse(source, (is_markup ? "XML and HTML are" : "JSON is") + std::string(" not supported; save the table as CSV"));
  return {source, CsvReader(text, find_separator(text)), roles, options};
}

inline void find_marked_names(Layout& layout) {
  for (CsvReader row = layout.rows; row.next();) {
    if (!row.looks_like_comment() && layout.fits(row)) return;
  }
  layout.has_marked_names = !layout.columns.front().is_numeric;
}

/// Moves to the first row that `take_header` accepts. A long title misleads `find_separator`, so all are tried.
template <class TakeHeader>
bool find_header(std::string_view text, Layout& layout, const TakeHeader& take_header,
                 std::span<const char> separators = table_separators) {
  constexpr std::size_t most_title_rows = 1000;
  for (const char separator : separators) {
    CsvReader row(text, separator);
    for (std::size_t count = 0; count <= most_title_rows && row.next(); ++count) {
      if ((row.cells().size() < 2 && separator != layout.rows.separator()) || !take_header(row)) continue;
      layout.rows = row;
      layout.has_header = true;
      find_marked_names(layout);
      return true;
    }
  }
  return false;
}

/// A row that may be a table's header, with the row below it.
class HeaderRow {
 public:
  explicit HeaderRow(const CsvReader& row) : row_(row), headings_(row.cells()), below_(row) {
    while (below_.next() && below_.looks_like_comment() && !below_.may_be_marked_name()) continue;
    const std::size_t width_below = below_.line() == row.line() ? 0 : below_.cells().size();
    // R quotes its text, and writes no heading for the names of its rows.
    if (width_below == headings_.size() + 1 && row.starts_with_quote() && below_.starts_with_quote()) {
      headings_.insert(headings_.begin(), "");
    }
    if (row.has_blanks()) {
      std::erase_if(headings_, [](std::string_view cell) { return cell.find_first_of("([") == 0; });
      if (row.looks_like_comment() && headings_.size() > width_below) headings_.erase(headings_.begin());
    }
    // A sentence above a table, or a comment that describes lines of another form.
    is_remark_ = row.has_blanks() ? width_below < headings_.size() : row.looks_like_comment() && width_below == 1;
  }

  /// Gives the layout its columns, if all required roles are here. Unless `plain`, a short heading that mentions a role
  /// will do.
  bool fill(Layout& layout, bool plain) const {
    if (is_remark_) return false;
    layout.columns.clear();
    for (const std::string_view heading : headings_) layout.columns.push_back({.heading = heading});
    std::string twins;
    for (const Role& role : layout.roles) {
      if (role.is_name() || role.kind == Role::number_on_request) continue;
      const std::vector<std::size_t> found = columns_of(role, layout.roles, plain || !role.is_required());
      const bool needs_number = (row_.has_blanks() || !plain) && role.is_numeric();
      if (role.is_required() && (found.empty() || (needs_number && !is_amount(below_.cell(found[0]))))) return false;
      if (found.size() > 1) twins = excerpt(headings_[found[0]]) + " and " + excerpt(headings_[found[1]]);
      if (!found.empty()) layout.assign(found[0], role);
    }
    if (!twins.empty())
      layout.fail(row_, "the columns " + twins + " mean the same; give each column's role with --columns");
    const auto name = std::ranges::find_if(layout.roles, &Role::is_name);
    if (name != layout.roles.end()) find_names(layout, *name);
    return true;
  }

 private:
  [[nodiscard]] std::vector<std::size_t> columns_of(const Role& role, const std::vector<Role>& all, bool plain) const {
    std::vector<std::size_t> exact;
    std::vector<std::size_t> longer;
    for (std::size_t column = 0; column < headings_.size(); ++column) {
      if (headings_[column].find_first_not_of("0123456789.- \t") == std::string_view::npos) continue;  // saves time
      const Label label(headings_[column]);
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

  /// Text goes before numbers. Then comes a heading that is earlier in the role's list, and then one like "stop_name".
  void find_names(Layout& layout, const Role& role) const {
    std::vector<std::string_view> wanted{role.name};
    wanted.insert(wanted.end(), role.headings.begin(), role.headings.end());
    std::size_t best = Layout::absent;
    std::tuple best_rank(true, wanted.size(), false);  // numbers need one of the listed headings
    for (std::size_t at = 0; at < headings_.size(); ++at) {
      const Label label(headings_[at]);
      if (layout.columns[at].role != "skip" || label.has({"type", "kind"})) continue;
      const auto heading = std::ranges::find_if(wanted, [&](std::string_view word) { return label.is(word); });
      const std::string_view cell = below_.cell(at);
      const std::tuple rank(cell.empty() || is_amount(cell) || minutes_on_clock(cell),
                            static_cast<std::size_t>(heading - wanted.begin()), !label.has({"name"}));
      if (rank < best_rank) std::tie(best, best_rank) = std::pair(at, rank);
    }
    if (best != Layout::absent) layout.assign(best, role);
  }

  const CsvReader& row_;
  std::vector<std::string_view> headings_;
  CsvReader below_;
  bool is_remark_;
};

/// From a list like "name,skip,weight".
inline void assign_columns(Layout& layout, std::string_view list) {
  TextReader words(list, "", ",;");
  for (std::string_view word = words.word(); !word.empty(); word = words.word()) {
    const Label label(word);
    auto role = std::ranges::find_if(layout.roles, [&](const Role& one) { return label.is(one.name); });
    if (role == layout.roles.end())
      role = std::ranges::find_if(layout.roles, [&](const Role& one) { return one.is_called(label); });
    layout.columns.emplace_back();
    if (label.is("skip")) continue;
    if (role == layout.roles.end()) {
      std::string known;
      for (const Role& one : layout.roles) known.append(one.name).append(", ");
      throw InputError("--columns has " + excerpt(word) + ", which is no role; there are " + known + "and skip");
    }
    if (role->kind != Role::number_columns && layout.has(role->name))
      throw InputError("--columns has the role '" + std::string(role->name) + "' twice");
    layout.assign(layout.columns.size() - 1, *role);
  }
  for (const Role& role : layout.roles) {
    if (role.is_required() && !layout.has(role.name))
      throw InputError("--columns lacks the role '" + std::string(role.name) + "'");
  }
}

/// From column `first` on, the row counts up from `start`. pandas heads the columns of an array so, from 0.
inline bool numbers_columns(const CsvReader& row, std::size_t first, std::size_t start = 0) {
  for (std::size_t at = first; at < row.used(); ++at) {
    if (row.cell(at) != std::to_string(start + at - first)) return false;
  }
  return row.used() > first + 1;
}

/// Although it would do as data.
inline bool is_header(const Layout& layout, const CsvReader& row) {
  if (layout.has_header || layout.options.header == TableOptions::Header::no) return false;
  if (layout.options.header == TableOptions::Header::yes && (layout.fits(row) || row.numbers() == row.filled()))
    return true;
  const auto is_headed = [&](const Role& role) {
    return !role.is_required() || role.is_called(Label(row.cell(layout.column(role.name))));
  };
  return (row.cell(0).empty() && numbers_columns(row, 1)) || std::ranges::all_of(layout.roles, is_headed);
}

inline bool take_counts(Layout& layout, const CsvReader& row) {
  const auto cells = std::span(row.cells()).first(row.used());
  const auto is_count = [](std::string_view cell) { return parse_number<std::size_t>(cell).has_value(); };
  if (layout.has_headings() || layout.counts.size() > 1 || !std::ranges::all_of(cells, is_count)) return false;
  // Where every row is too wide, it is the list of columns that is wrong.
  if (CsvReader below = row; cells.size() > 1 && below.next() && below.numbers() == cells.size()) return false;
  for (const std::string_view cell : cells) layout.counts.push_back(*parse_number<std::size_t>(cell));
  return true;
}

/// For columns that are known, by --columns or else by `list`. Passes over titles, counts and headings, but never over
/// what may be a damaged first row.
inline Layout assume_layout(Layout layout, std::string_view list) {
  assign_columns(layout, layout.options.columns.empty() ? list : layout.options.columns);
  find_marked_names(layout);
  const TableOptions::Header header = layout.options.header;
  const bool has_numbers = std::ranges::any_of(layout.roles, &Role::is_numeric);
  const std::size_t width = layout.columns.size();
  for (CsvReader row = layout.rows; layout.next(row); layout.rows = row) {
    if (is_header(layout, row)) {
      layout.has_header = true;
    } else if (layout.fits(row)) {
      if (header != TableOptions::Header::automatic || layout.has_header || !has_numbers || row.has_blanks() ||
          !numbers_columns(row, 0))
        break;
      layout.ask_for_header(row, "only number the columns", "data");
    } else if (take_counts(layout, row)) {
      continue;
    } else if (has_numbers && row.numbers() > 0 && row.filled() > 1) {
      if (!row.has_blanks() || is_amount(row.cell(0)) || layout.has_header || header == TableOptions::Header::no) break;
      if (header == TableOptions::Header::automatic)
        layout.fail(row, "the row may be a title or damaged data; if it is a title, give --header yes");
      layout.has_header = true;
      continue;
    } else if ((layout.has_headings() && !row.has_blanks()) || (!has_numbers && header == TableOptions::Header::no)) {
      break;
    }
    layout.has_header = layout.has_header || (row.filled() > 1 && row.cells().size() + 1 >= width);
    if (row.filled() < 2 || row.used() > width || row.cells().size() < width || row.numbers() == row.filled()) continue;
    for (std::size_t at = 0; at < width; ++at) layout.columns[at].heading = row.cell(at);
  }
  return layout;
}

/// By --columns, or else by a row of headings, which may come after a title. Nothing if there is neither.
inline std::optional<Layout> find_layout(std::string_view text, const std::string& source,
                                         const std::vector<Role>& roles, const TableOptions& options = {}) {
  Layout layout = empty_layout(text, source, roles, options);
  if (!options.columns.empty()) return assume_layout(layout, "");
  if (options.header == TableOptions::Header::no) return std::nullopt;
  // A title may mention the roles too, so plain headings go before longer ones, and both before those between blanks.
  const std::span<const char> all = table_separators;
  for (const std::span<const char> separators : {all.first(all.size() - 1), all.last(1)}) {
    for (const bool plain : {true, false}) {
      const auto take_header = [&](const CsvReader& row) { return HeaderRow(row).fill(layout, plain); };
      if (find_header(text, layout, take_header, separators)) return layout;
    }
  }
  return std::nullopt;
}

}  // namespace metaopt::detail
