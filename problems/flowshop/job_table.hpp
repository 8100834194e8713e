#pragma once

#include "../shared/columns.hpp"
#include "shop.hpp"

namespace flowshop {

using shared::CsvReader;
using shared::Header;
using shared::Layout;

/// What a row of times belongs to.
enum class Rows { automatic, jobs, machines };

/// What a heading or name speaks of first: "Order 7", "J7" and "Job/Machine" of jobs, "Time on M1" of machines.
inline Rows subject_of(std::string_view cell) {
  metaopt::TextReader words(cell, "", "/\\_-");
  for (std::string_view word = words.word(); !word.empty(); word = words.word()) {
    const std::size_t digits = word.find_first_of("0123456789");
    const metaopt::Label label(word.substr(0, digits));
    if (label.has({"job", "order", "task"}) || (digits == 1 && label.has({"j"}))) return Rows::jobs;
    if (label.has({"machine", "stage", "station", "workstation"}) || (digits == 1 && label.has({"m"})))
      return Rows::machines;
  }
  return Rows::automatic;
}

/// The first row with times, and the row above it.
struct TableStart {
  std::optional<CsvReader> above;
  std::optional<CsvReader> first;
  std::size_t rows = 0;
  bool has_rising_start = true;  ///< the first column rises, as running numbers do
};

/// No first row unless all from there on have times. Files with counts have shorter rows, or words between them.
inline TableStart find_start(const Layout& layout) {
  TableStart start;
  double last = -1;
  for (CsvReader row = layout.rows; layout.next(row);) {
    const std::optional<double> lead = metaopt::parse_number<double>(row.cell(0));
    if (start.first && row.numbers() == 0) return {};
    if (start.first && start.rows == 1 &&
        (row.numbers() > start.first->numbers() + 1 || row.cells().size() != start.first->cells().size() ||
         (row.used() != start.first->used() && start.first->numbers() == start.first->used()))) {
      if (start.first->numbers() == start.first->filled()) return {};
      start = {};  // a title, such as "Week 3"
    }
    const bool has_times =
        row.numbers() > 0 && row.filled() > 1 && (!row.has_blanks() || row.numbers() + (lead ? 0 : 1) == row.used());
    if (!start.first) (has_times ? start.first : start.above) = row;
    if (!start.first) continue;
    ++start.rows;
    start.has_rising_start = start.has_rising_start && lead > std::exchange(last, lead.value_or(0));
  }
  return start;
}

/// Whether a row of numbers holds the headings, as "Job,1,2,3" does.
inline bool has_headings(const Layout& layout, const CsvReader& row) {
  const std::string_view corner = row.cell(0);
  if (layout.options.header != Header::automatic) return layout.options.header == Header::yes;
  if (corner.empty() || (subject_of(corner) != Rows::automatic && corner.size() > 2 &&
                         corner.find_first_of(" 0123456789") == std::string_view::npos))
    return true;
  if (!metaopt::detail::numbers_columns(row, 1, 1) || metaopt::detail::is_amount(corner)) return false;
  layout.ask_for_header(row, "only number the columns", "times");
}

/// A table with headings or names. Nothing for bare numbers, which start with counts unless --header says otherwise.
inline std::optional<Layout> find_job_table(std::string_view text, const std::string& source,
                                            const metaopt::TableOptions& options) {
  Layout layout =
      metaopt::detail::empty_layout(text, source, {{"name"}, {"time", {}, shared::Role::number_columns}}, options);
  if (!options.columns.empty()) return metaopt::detail::assume_layout(layout, "");
  auto [above, first, rows, has_rising_start] = find_start(layout);
  if (!first) return std::nullopt;
  if (above && (above->filled() < 2 || above->used() < first->used() || above->used() > first->cells().size() ||
                options.header == Header::no))
    above.reset();
  if (above && metaopt::Label(above->cell(1)).has_only({"machine", "m"})) {
    if (above->used() != 3 || rows < 2) return std::nullopt;  // it heads the counts
    layout.fail(*above,
                "a row for each job and machine is not supported; give each job one row, and each machine a column");
  }
  CsvReader data = *first;
  if (!above && has_headings(layout, *first)) {
    above = first;
    data.next();
  }
  const bool has_text = data.numbers() < data.filled();
  if (!above && !has_text && options.header == Header::automatic) return std::nullopt;
  if (!has_text && first->has_blanks() && options.header == Header::automatic &&
      metaopt::parse_number<std::size_t>(first->cell(0)) == rows - 1)
    layout.fail(
        *first,
        "the row may count the jobs; if so, put # before the title above it, and if it is a job, give --header yes");

  layout.has_header = above.has_value();
  layout.start_at(data.line());
  layout.columns.resize(above ? above->used() : data.used());
  for (std::size_t at = 0; at < layout.columns.size(); ++at) {
    const std::string_view heading = layout.columns[at].heading = above ? above->cell(at) : "";
    const metaopt::Label label(heading);
    const bool is_corner =
        at == 0 && above &&
        (label.size() == 0 || label.has({"name", "id", "no", "number", "code", "sku", "item", "product"}) ||
         (subject_of(heading) != Rows::automatic && heading.find_first_of(" 0123456789") == std::string_view::npos));
    const bool is_rule = label.has({"due", "deadline", "release", "ready", "weight", "priority", "total", "sum",
                                    "quantity", "qty", "setup", "price", "cost", "profit", "value", "penalty"});
    const bool has_times =
        at == 0 ? metaopt::detail::is_amount(data.cell(0)) : shared::has_cell(layout, at, metaopt::detail::is_amount);
    if (!is_corner && !is_rule && has_times) layout.assign(at, layout.roles[1]);
    if (!layout.has("name") && (is_corner || (!data.cell(at).empty() && !has_times && !is_rule)))
      layout.assign(at, layout.roles[0]);
  }
  if (!layout.has("time")) layout.fail(data, "the row has no times; they are plain numbers");
  shared::refuse_ignored_rules(
      layout, [](const metaopt::Label&) { return true; }, "flowshop knows only each job's time on each machine");
  if (above && !layout.has("name") && has_rising_start && rows > 2 && subject_of(above->cell(0)) == Rows::automatic) {
    const std::string as_machine = layout.as_option();
    layout.assign(0, layout.roles[0]);
    layout.fail(*above, "the first column may number the jobs; if so, give " + layout.as_option() +
                            ", and if it has times, " + as_machine);
  }
  return layout;
}

/// By the names, or else by the headings. Textbooks write "Job,A,B,C" above rows of machines too.
inline Rows rows_of(const Layout& layout, const std::vector<std::string>& names,
                    const std::vector<std::string>& headings) {
  const auto common_subject = [](const std::vector<std::string>& cells) {
    const Rows subject = subject_of(cells.front());
    return std::ranges::count(cells, subject, subject_of) == std::ssize(cells) ? subject : Rows::automatic;
  };
  const std::string_view corner = layout.has("name") ? layout.columns[layout.column("name")].heading : "";
  constexpr auto doubt = "the columns may be machines or jobs; give --rows jobs or --rows machines";
  const Rows of_names = common_subject(names);
  const Rows of_headings = common_subject(headings);
  // A job may be called M1 too.
  if (of_names == Rows::machines && subject_of(corner) == Rows::jobs && of_headings != Rows::jobs &&
      headings.front().size() > 2)
    layout.fail(doubt);
  if (of_names != Rows::automatic) return of_names;
  if (of_headings != Rows::automatic) return of_headings == Rows::jobs ? Rows::machines : Rows::jobs;
  const bool has_numbered_columns = metaopt::detail::is_amount(headings.front());
  const bool has_both = corner.find_first_of("/\\") != std::string_view::npos;
  if (!has_both && (has_numbered_columns || (headings.front().size() == 1 && names.front().size() > 2 &&
                                             !metaopt::detail::is_amount(names.front()))))
    layout.fail(doubt);
  return subject_of(corner) == Rows::machines ? Rows::machines : Rows::jobs;
}

template <class Reader>
void add_time(std::vector<double>& times, double time, const Reader& reader) {
  if (time < 0 || time > 1e9) reader.fail("a time should be from 0 to 1e9");
  times.push_back(time);
}

/// From the times in the file's order.
inline Shop shop_of(const std::vector<double>& times, std::size_t machines, bool by_machine) {
  Shop shop{machines, times, ""};
  for (std::size_t at = 0; by_machine && at < times.size(); ++at)
    shop.times[at % shop.jobs() * machines + at / shop.jobs()] = times[at];
  shop.describe(by_machine);
  return shop;
}

inline Shop read_job_table(const Layout& layout, Rows rows) {
  shared::refuse_mixed_units(layout, {"time"});
  std::vector<std::string> names;
  std::vector<std::string> headings;
  for (const Layout::Column& column : layout.columns) {
    if (column.is_numeric) headings.emplace_back(column.heading);
  }
  std::vector<double> times;
  metaopt::TableReader table(layout);
  while (table.next()) {
    if (names.size() == most_jobs) table.fail(beyond_limits);
    names.push_back(table.text("name"));
    for (std::size_t at = 0; at < layout.columns.size(); ++at) {
      if (layout.columns[at].is_numeric) add_time(times, table.number_at(at, "time"), table);
    }
  }
  if (names.empty()) table.fail("the table has no rows");
  const bool by_machine = (rows == Rows::automatic ? rows_of(layout, names, headings) : rows) == Rows::machines;
  if (by_machine) names.swap(headings);
  if (names.size() > most_jobs || headings.size() > most_machines) table.fail(beyond_limits);
  Shop shop = shop_of(times, headings.size(), by_machine);
  if (!std::ranges::all_of(names, &std::string::empty)) shop.job_names = names;
  if (!std::ranges::all_of(headings, &std::string::empty)) shop.machine_names = headings;
  if (layout.columns.size() <= 12) shop.layout += "; " + layout.description();
  return shop;
}

}  // namespace flowshop
