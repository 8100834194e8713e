#pragma once

#include <cstdint>
#include <span>
#include <string>

#include <metaopt/table_reader.hpp>

// What the problems' tables have in common.

namespace shared {

using metaopt::Role;
using metaopt::TableReader;
using metaopt::detail::CsvReader;
using metaopt::detail::Layout;
using metaopt::detail::refuse;
using Header = metaopt::TableOptions::Header;

/// Whether one of the first rows has such a cell in this column.
inline bool has_cell(const Layout& layout, std::size_t column, bool (*is_such)(std::string_view)) {
  CsvReader row = layout.rows;
  for (int seen = 0; seen < 100 && row.next(); ++seen) {
    if (is_such(layout.cell(row, column))) return true;
  }
  return false;
}

/// Also as "12 l", "x4" or "(8, 12)".
inline bool has_numbers(const Layout& layout, std::size_t column) {
  return has_cell(layout, column, [](std::string_view cell) {
    return metaopt::detail::is_amount(cell) ||
           cell.substr(cell.find_first_of("x([") == 0 ? 1 : 0).find_first_of("0123456789") == 0;
  });
}

inline bool has_clock_times(const Layout& layout, std::size_t column) {
  return has_cell(layout, column,
                  [](std::string_view cell) { return metaopt::detail::minutes_on_clock(cell).has_value(); });
}

/// The first letter of a unit of time or weight that a heading names, such as 'h' for "service (hours)"; else 0.
inline char unit_of(std::string_view heading) {
  const std::size_t start = heading.find_last_of("([_");
  if (start == std::string_view::npos) return 0;
  const std::string unit =
      metaopt::lower_case(heading.substr(start + 1, heading.find_first_of(")]", start) - start - 1));
  const bool is_known = metaopt::Label(unit).has_only(
      {"s", "sec", "second", "min", "minute", "h", "hr", "hour", "day", "g", "kg", "t", "ton", "tonne", "lb"});
  return is_known ? unit.front() : '\0';
}

/// For columns whose numbers are added or compared.
inline void refuse_mixed_units(const Layout& layout, metaopt::Label::Words roles) {
  std::string_view first;
  for (const Layout::Column& column : layout.columns) {
    if (std::ranges::count(roles, column.role) == 0 || unit_of(column.heading) == 0) continue;
    if (first.empty()) first = column.heading;
    if (unit_of(first) == unit_of(column.heading)) continue;
    layout.fail("the columns " + metaopt::excerpt(first) + " and " + metaopt::excerpt(column.heading) +
                " have different units; convert one of them");
  }
}

/// A result that ignores a rule would look right and be wrong. So this refuses an unused column of numbers for whose
/// heading `is_rule` holds, and returns the headings of the others. What --columns skips is the user's affair.
template <class IsRule>
std::string refuse_ignored_rules(const Layout& layout, const IsRule& is_rule, const char* remark) {
  std::string others;
  for (std::size_t at = 0; at < layout.columns.size() && layout.options.columns.empty(); ++at) {
    const std::string_view heading = layout.columns[at].heading;
    const metaopt::Label label(heading);
    const bool numbers_rows = heading.empty() || label.has({"id", "index"}) ||
                              (at == 0 && (label.size() == 0 || label.has({"no", "nr", "row", "unnamed"})));
    if (layout.columns[at].role != "skip" || numbers_rows) continue;
    const bool is_duty = label.has({"required", "mandatory", "compulsory", "must"});
    if (!is_duty && !has_numbers(layout, at)) continue;
    if (is_duty || is_rule(label) || has_clock_times(layout, at)) {
      layout.fail("the column " + metaopt::excerpt(heading) + " looks like a rule, but " + remark +
                  "; to leave it out, give " + layout.as_option());
    }
    if (others.size() < 200) others.append(others.empty() ? "" : ", ").append(metaopt::excerpt(heading));
  }
  return others;
}

/// The row's whole number from 1 to `most`, less 1.
inline std::uint32_t index_in(const TableReader& table, const std::string& role, std::size_t most) {
  const std::size_t number = metaopt::parse_number<std::size_t>(table.text(role)).value_or(0);
  if (number < 1 || number > most) table.fail("the " + role + " should be a number from 1 to " + std::to_string(most));
  return static_cast<std::uint32_t>(number - 1);
}

/// A solution as a table with a row for each gene, in any order. False if the text lacks the two headings.
template <class Gene>
bool read_gene_rows(std::string_view text, const Role& position, const Role& value, std::size_t values,
                    std::span<Gene> genes, bool are_distinct) {
  const auto layout = metaopt::detail::find_layout(text, "", {position, value});
  if (!layout) return false;
  const std::string position_name(position.name);
  std::vector<bool> is_given(genes.size());
  std::vector<bool> is_used(values);
  TableReader table(*layout);
  const auto take = [&](const Role& role, std::vector<bool>& seen, bool once) {
    const std::uint32_t index = index_in(table, std::string(role.name), seen.size());
    if (once && seen[index]) table.fail(std::string(role.name) + " " + std::to_string(index + 1) + " comes twice");
    seen[index] = true;
    return index;
  };
  while (table.next()) {
    const std::uint32_t at = take(position, is_given, true);
    genes[at] = static_cast<Gene>(take(value, is_used, are_distinct));
  }
  const auto blank = std::ranges::find(is_given, false);
  if (blank != is_given.end())
    table.fail(position_name + " " + std::to_string(blank - is_given.begin() + 1) + " has no row");
  return true;
}

}  // namespace shared
