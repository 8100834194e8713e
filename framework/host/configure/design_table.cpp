#include "host/configure/design_table.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <metaopt/table_reader.hpp>
#include <unordered_map>

#include "base/record.hpp"
#include "host/configure/item_name.hpp"

namespace metaopt::host {
namespace {

/// One value of a variable.
struct DesignColumn {
  std::string heading;
  bool is_numeric = false;
  std::size_t place = 0;
};

std::vector<DesignColumn> design_columns(const abi::Variables& model) {
  std::vector<DesignColumn> columns;
  for (std::size_t index = 0; index < model.variable_count; ++index) {
    const abi::Variables::Variable& variable = model.variables[index];
    const bool is_numeric = model.value(index, 0).type == abi::Variables::Value::Type::number;
    for (std::size_t item = 0; item < variable.shape.size(); ++item) {
      columns.push_back({item_name(variable.name, variable.shape, item), is_numeric});
    }
  }
  return columns;
}

/// Without the apostrophe that keeps a spreadsheet from taking it for a formula.
std::string design_cell(const detail::CsvReader& row, std::size_t place) {
  const std::string text = row.exact_text(place);
  return text.starts_with('\'') && trimmed(text.substr(1)).find_first_of("=+-@") == 0 ? text.substr(1) : text;
}

/// Gives each column its place in this row. Returns the headings that the row lacks.
std::vector<std::string> place_columns(std::vector<DesignColumn>& columns, const detail::CsvReader& row) {
  std::unordered_map<std::string, std::size_t> exact;
  std::unordered_map<std::string, std::size_t> lowered;
  for (std::size_t place = 0; place < row.cells().size(); ++place)
    lowered.emplace(lower_case(exact.emplace(trimmed(design_cell(row, place)), place).first->first), place);
  std::vector<std::string> missing;
  for (DesignColumn& column : columns) {
    if (!lowered.contains(lower_case(column.heading))) missing.push_back(column.heading);
    if (missing.empty())
      column.place = exact.contains(column.heading) ? exact[column.heading] : lowered[lower_case(column.heading)];
  }
  return missing;
}

std::string quoted_word(const std::string& word) {
  std::string text = "\"";
  for (const char letter : word) (text += letter == '"' || letter == '\\' ? "\\" : "") += letter;
  return text + "\" ";
}

/// Nothing if no row has any of the headings.
std::vector<Genome> read_table(const LoadedProblem& problem, const std::string& text, const std::string& path) {
  std::vector<DesignColumn> columns = design_columns(*problem->view<abi::Variables>());
  std::vector<std::string> fewest_missing(columns.size());
  detail::Layout layout{path, detail::CsvReader(text, detail::find_separator(text)), {}, {}};
  layout.may_have_totals = false;
  const bool has_header = detail::find_header(text, layout, [&](const detail::CsvReader& row) {
    if (std::ranges::count(row.cells(), "=") > 0) return false;  // a line of a single solution
    std::vector<std::string> missing = place_columns(columns, row);
    if (missing.size() < fewest_missing.size()) fewest_missing = std::move(missing);
    if (!fewest_missing.empty()) return false;
    layout.columns.resize(row.used());
    for (const DesignColumn& column : columns) layout.columns[column.place].is_numeric = column.is_numeric;
    return true;
  });
  if (fewest_missing.size() == columns.size()) return {};
  if (!has_header) layout.fail("the table has no column " + excerpt(fewest_missing.front()));

  std::vector<Genome> designs;
  for (TableReader table(layout); table.next();) {
    std::string words;
    for (const DesignColumn& column : columns) {
      const std::string word = design_cell(table.row(), column.place);
      const bool is_number = column.is_numeric && detail::is_amount(trimmed(word));
      words += quoted_word(is_number ? base::to_text(table.number_at(column.place, column.heading)) : word);
    }
    designs.push_back(problem.read_solution(words, table.where()));
  }
  if (designs.empty()) throw InputError(path + ": the table has headings, but no rows");
  return designs;
}

/// The table of a schedule or of routes, with a row for each value. Nothing if the text has other headings.
std::vector<Genome> read_plan(const LoadedProblem& problem, const std::string& text, const std::string& path) {
  const std::vector<Role> roles{{"variable", {}, Role::text},
                                {"value", {}, Role::text},
                                {"start", {}, Role::optional_number},
                                {"route", {}, Role::optional_number},
                                {"stop", {}, Role::optional_number}};
  std::optional<detail::Layout> layout = detail::find_layout(text, path, roles);
  if (!layout || problem->view<abi::SolutionTable>() == nullptr) return {};
  layout->may_have_totals = false;
  std::unordered_map<std::string, std::string> values;
  std::multimap<std::tuple<std::string, double, double>, std::string> stops;
  for (TableReader table(*layout); table.next();) {
    const std::string name = design_cell(table.row(), layout->column("variable"));
    std::string value = design_cell(table.row(), layout->column("value"));
    if (value.empty()) value = table.text("start");
    if (!table.text("route").empty()) {
      stops.emplace(std::tuple(name, table.number("route"), table.number("stop")), value);
    } else if (!name.empty() && values.emplace(name, value).first->second != value) {
      table.fail(excerpt(name) + " has another value further up");
    }
  }
  std::string words;
  const abi::Variables& model = *problem->view<abi::Variables>();
  for (const abi::Variables::Variable& variable : std::span(model.variables, model.variable_count)) {
    words += quoted_word(variable.name) + "= ";
    for (std::size_t item = 0; variable.lists == 0 && item < variable.shape.size(); ++item)
      words += quoted_word(values[item_name(variable.name, variable.shape, item)]);
    for (std::size_t list = 1; list <= variable.lists; ++list) {
      const auto end = stops.upper_bound({variable.name, list, infinity});
      for (auto stop = stops.lower_bound({variable.name, list, -infinity}); stop != end; ++stop)
        words += quoted_word(stop->second);
      words += list < variable.lists ? "| " : "";
    }
  }
  return {problem.read_solution(words, path)};
}

}  // namespace

std::vector<Genome> declared_designs(const LoadedProblem& problem) {
  std::vector<Genome> designs;
  const abi::Variables* model = problem->view<abi::Variables>();
  for (std::size_t i = 0; model != nullptr && i < model->start_count; ++i) {
    designs.push_back(
        problem.read_solution(model->starts[i], model->start_count > 1 ? fmt::format("start {}", i + 1) : "start"));
  }
  return designs;
}

std::vector<Genome> read_designs(const LoadedProblem& problem, const std::string& text, const std::string& path) {
  try {
    return {problem.read_solution(text, path)};
  } catch (const InputError&) {
    if (problem->view<abi::Variables>() == nullptr) throw;
    std::vector<Genome> designs = read_plan(problem, text, path);
    if (designs.empty()) designs = read_table(problem, text, path);
    if (designs.empty()) throw;
    return designs;
  }
}

}  // namespace metaopt::host
