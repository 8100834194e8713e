#include "report/model_text.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <metaopt/abi/rules.hpp>

#include "report/named_values.hpp"
#include "report/table.hpp"

namespace metaopt::report {
namespace {

using Role = NamedValues::Output::Role;

constexpr auto where_all_is = "--output or --json gives all";
constexpr std::size_t most_rows = 50;

std::string row_text(const NamedValues& names, const void* genome, NamedValues::Item first, std::size_t count) {
  constexpr std::size_t most_letters = 500;
  std::string text;
  for (std::size_t i = 0; i < count; ++i) {
    if (text.size() > most_letters) return fmt::format("{} ... ({} values; {})", text, grouped(count), where_all_is);
    const std::string word = shown(names.value(genome, {first.variable, first.index + i}));
    const bool runs_together = count > 1 && (word.empty() || word.find(' ') != std::string::npos);
    text += (i > 0 ? " " : "") + (runs_together ? '"' + word + '"' : word);
  }
  return text;
}

/// Those that are not empty.
void add_route_rows(Table& rows, const char* name, const std::vector<std::vector<std::uint32_t>>& routes) {
  constexpr std::size_t most_items = 100;
  for (std::size_t list = 0, shown = 0; list < routes.size(); ++list) {
    const std::span<const std::uint32_t> items = routes[list];
    if (items.empty()) continue;
    if (++shown > most_rows) return rows.push_back({"...", fmt::format("({})", where_all_is)});
    rows.push_back({fmt::format("{}[{}]", name, list + 1),
                    fmt::format("{}{}", fmt::join(items.first(std::min(items.size(), most_items)), " "),
                                items.size() > most_items ? " ..." : "")});
  }
}

Table variable_rows(const NamedValues& names, const void* genome) {
  Table rows{{"variable", "value"}};
  for (std::size_t variable = 0; variable < names.variables().size(); ++variable) {
    if (!names.exists(genome, variable)) continue;
    const auto& [name, kind, shape, first, lists] = names.variables()[variable];
    if (lists > 0) {
      add_route_rows(rows, name, names.routes(genome, variable));
      continue;
    }
    for (std::size_t row = 0; row < std::min(shape.rows, most_rows); ++row) {
      rows.push_back({shape.dimensions == 2 ? fmt::format("{}[{}]", name, row + 1) : name,
                      row_text(names, genome, {variable, row * shape.columns}, shape.columns)});
    }
    if (shape.rows > most_rows)
      rows.push_back({"...", fmt::format("({} rows; {})", grouped(shape.rows), where_all_is)});
  }
  return rows;
}

/// An array of constraints shows its greatest value.
std::vector<std::string> output_row(const NamedValues::Output& output, std::span<const double> numbers,
                                    bool breaks_rule) {
  if (breaks_rule && !numbers.empty() && !std::isfinite(numbers[0]))
    return {output.name, "", "not computed, since a rule fails"};
  const std::string value = numbers.empty() ? "" : shown(std::ranges::max(numbers));
  if (output.role != Role::constraint)
    return {output.name, value, output.role == Role::minimize ? "minimised" : "maximised"};
  const auto broken =
      static_cast<std::uint64_t>(std::ranges::count_if(numbers, [](double number) { return number > 0; }));
  if (output.shape.dimensions == 0) return {output.name, value, broken > 0 ? "fails" : "holds"};
  if (broken == 0) return {output.name, numbers.empty() ? "" : "at most " + value, "all hold"};
  return {output.name, "up to " + value, fmt::format("{} of {} fail", grouped(broken), grouped(numbers.size()))};
}

}  // namespace

std::string model_tables(const host::Assessment& assessment) {
  const std::optional<NamedValues> names = NamedValues::of(*assessment.problem);
  if (!names) return "";
  std::string variables = table_text(variable_rows(*names, assessment.genome)) + "\n";
  if (assessment.outputs.empty()) return variables;
  Table rows{{"output", "value"}};
  const bool breaks_rule = !assessment.feasible && assessment.problem->view<abi::Presolved>() != nullptr;
  for (const NamedValues::Output& output : names->outputs()) {
    rows.push_back(
        output_row(output, std::span(assessment.outputs).subspan(output.first, output.shape.size()), breaks_rule));
  }
  return variables + table_text(rows) + "\n";
}

std::string broken_constraints(const host::Assessment& assessment, std::size_t most_named) {
  const std::optional<NamedValues> names = NamedValues::of(*assessment.problem);
  if (!names || assessment.outputs.empty()) return "";
  std::multimap<double, std::string, std::greater<>> broken;  // the worst first, and equals as they were declared
  for (const auto& [name, role, shape, first] : names->outputs()) {
    for (std::size_t index = 0; role == Role::constraint && index < shape.size(); ++index) {
      const double excess = assessment.outputs[first + index];
      if (excess > 0) broken.emplace(excess, item_name(name, shape, index));
    }
  }
  std::string text;
  auto named = broken.begin();
  for (std::size_t i = 0; i < std::min(broken.size(), most_named); ++i, ++named) {
    text += fmt::format("{}{} {}by {:.6g}", i > 0 ? ", " : "", named->second, i > 0 ? "" : "fails ", named->first);
  }
  return broken.size() > most_named ? fmt::format("{}, and {} more", text, grouped(broken.size() - most_named)) : text;
}

}  // namespace metaopt::report
