#pragma once

#include <optional>
#include <string>

#include "../shared/columns.hpp"
#include "shop.hpp"

namespace flowshop {

/// What a row of times belongs to.
enum class Rows { automatic, jobs, machines };

/// A table whose rows all have times, perhaps after a name. It has headings or names; bare numbers start with counts.
inline std::optional<shared::Layout> find_job_table(std::string_view text, const std::string& source,
                                                    metaopt::TableOptions options) {
  using metaopt::detail::is_amount;
  shared::Layout layout =
      metaopt::detail::empty_layout(text, source, {{"name"}, {"time", {}, shared::Role::numbers}}, options);
  if (!options.columns.empty()) return metaopt::detail::assume_layout(layout, "");
  std::optional<shared::CsvReader> above;
  std::optional<shared::CsvReader> first;
  std::size_t rows = 0;
  for (shared::CsvReader row = layout.rows; row.next();) {
    if (layout.is_comment(row)) continue;
    const bool has_times = row.numbers() + (is_amount(row.cell(0)) ? 0 : 1) == row.used() &&
                           row.numbers() > (is_amount(row.cell(0)) && row.has_blanks() ? 1 : 0);
    if (first && (row.numbers() == 0 || (row.used() != first->used() && rows == 1 && is_amount(first->cell(0)))))
      return std::nullopt;
    if (first && rows == 1 && row.used() != first->used()) first.reset();  // a title, such as "Week 3"
    if (!first) rows = 0;
    if (!first && has_times) first = row;
    if (!first) above = row;
    ++rows;
  }
  if (!first) return std::nullopt;
  const metaopt::Label first_name(first->cell(0));
  const bool numbers_headings = first->cell(0).empty() || first_name.has_only({"job", "machine"});
  if (numbers_headings) above = first;
  const bool has_headings = above && above->used() == first->used() && options.header != shared::Header::no &&
                            !metaopt::Label(above->cell(1)).has_only({"machine", "m"});
  const metaopt::Label corner(has_headings ? above->cell(0) : "-");
  const bool has_names =
      !is_amount(first->cell(0)) ||
      (has_headings &&
       (corner.size() == 0 || corner.has_only({"job", "order", "name", "id", "no", "number", "task", "machine"})));
  if (!has_names && !has_headings && options.header == shared::Header::automatic) return std::nullopt;
  if (!has_names && first->has_blanks() && options.header == shared::Header::automatic &&
      metaopt::parse_number<std::size_t>(first->cell(0)) == rows - 1)
    layout.fail(
        *first,
        "the row may count the jobs; if so, put # before the title above it, and if it is a job, give --header yes");
  std::string list = has_names ? "name" : "time";
  for (std::size_t column = 1; column < first->used(); ++column) list += ",time";
  if (numbers_headings) layout.options.header = shared::Header::yes;
  layout = metaopt::detail::assume_layout(layout, list);
  for (std::size_t at = 0; at < layout.columns.size(); ++at) {
    if (has_headings) layout.columns[at].heading = above->cell(at);
    const metaopt::Label label(layout.columns[at].heading);
    if (label.has(
            {"due", "deadline", "release", "ready", "weight", "priority", "total", "sum", "quantity", "qty", "setup"}))
      layout.columns[at] = {.heading = layout.columns[at].heading};
  }
  shared::refuse_ignored_rules(
      layout, [](const metaopt::Label&) { return true; }, "flowshop knows only each job's time on each machine");
  return layout;
}

inline Shop read_job_table(const shared::Layout& layout, Rows rows) {
  std::vector<std::string> names;
  std::vector<std::string> headings;
  for (const shared::Layout::Column& column : layout.columns) {
    if (column.is_numeric) headings.emplace_back(column.heading);
  }
  std::vector<double> times;
  metaopt::TableReader table(layout);
  while (table.next()) {
    if (times.size() >= most_jobs * most_machines) table.fail(beyond_limits);
    names.push_back(table.text("name"));
    for (std::size_t at = 0; at < layout.columns.size(); ++at) {
      if (!layout.columns[at].is_numeric) continue;
      times.push_back(table.number_at(at, "time"));
      if (times.back() < 0 || times.back() > 1e9) table.fail("a time should be from 0 to 1e9");
    }
  }
  if (names.empty()) table.fail("the table has no rows");
  const auto all_start_with = [](const std::vector<std::string>& words, std::string_view start) {
    return std::ranges::all_of(words, [&](const std::string& word) {
      const std::string lowered = metaopt::lower_case(word);
      return lowered.starts_with(start) || (lowered.starts_with(start[0]) && lowered.find_first_of("0123456789") == 1);
    });
  };
  const bool says_machines = all_start_with(names, "machine") || all_start_with(headings, "job") ||
                             metaopt::Label(layout.columns[0].heading).has_only({"machine", "stage", "station"});
  const bool by_machine = rows == Rows::automatic ? says_machines : rows == Rows::machines;
  if (by_machine) names.swap(headings);
  if (names.size() > most_jobs || headings.size() > most_machines) table.fail(beyond_limits);
  Shop shop{headings.size(), times, "", names, headings};
  for (std::size_t at = 0; by_machine && at < times.size(); ++at)
    shop.times[at % names.size() * shop.machines + at / names.size()] = times[at];
  for (std::vector<std::string>* some : {&shop.job_names, &shop.machine_names}) {
    if (std::ranges::all_of(*some, &std::string::empty)) some->clear();
  }
  shop.describe(by_machine);
  return shop;
}

}  // namespace flowshop
