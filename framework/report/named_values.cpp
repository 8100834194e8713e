#include "report/named_values.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "report/json_text.hpp"

namespace metaopt::report {
namespace {

template <class ValueAt>
std::string shaped_json(const abi::Variables::Shape& shape, const ValueAt& value_at) {
  if (shape.dimensions == 0) return json_text(value_at(0));
  std::vector<std::string> rows(shape.rows);
  for (std::size_t row = 0; row < shape.rows; ++row) {
    std::vector<std::string> values(shape.columns);
    for (std::size_t i = 0; i < shape.columns; ++i) values[i] = json_text(value_at(row * shape.columns + i));
    rows[row] = fmt::format("[{}]", fmt::join(values, ", "));
  }
  return shape.dimensions == 1 ? rows.front() : fmt::format("[{}]", fmt::join(rows, ", "));
}

}  // namespace

std::optional<NamedValues> NamedValues::of(const abi::Problem& problem) {
  const abi::Variables* view = problem.view<abi::Variables>();
  return view != nullptr ? std::optional(NamedValues(*view)) : std::nullopt;
}

std::vector<NamedValues::Item> NamedValues::items(std::size_t most) const {
  std::vector<Item> found;
  for (std::size_t variable = 0; variable < variables().size(); ++variable) {
    for (std::size_t index = 0; index < variables()[variable].shape.size() && found.size() < most; ++index) {
      found.push_back({variable, index});
    }
  }
  return found;
}

NamedValues::Item NamedValues::item_at(std::size_t position) const {
  const auto holds = [&](const Variable& variable) { return position - variable.first < variable.shape.size(); };
  const auto found = std::ranges::find_if(variables(), holds);
  if (found == variables().end()) throw PluginError(fmt::format("the model has no gene {}", position + 1));
  return {static_cast<std::size_t>(found - variables().begin()), position - found->first};
}

std::size_t NamedValues::place(Item item) const {
  std::size_t earlier = 0;
  for (const Variable& variable : variables().first(item.variable)) earlier += variable.shape.size();
  return earlier + item.index;
}

std::string NamedValues::name(Item item) const {
  return item_name(variables()[item.variable].name, variables()[item.variable].shape, item.index);
}

base::Datum NamedValues::value(Item item, double gene) const {
  using Type = abi::Variables::Value::Type;
  const abi::Variables::Value shown = view_->value(item.variable, gene);
  if (shown.type == Type::text) return std::string(shown.text);
  return shown.type == Type::boolean ? base::Datum(shown.number != 0) : base::number_datum(shown.number);
}

std::vector<std::vector<std::uint32_t>> NamedValues::routes(const void* genome, std::size_t variable) const {
  const Variable& own = variables()[variable];
  std::vector<std::vector<std::uint32_t>> lists(1);
  for (std::size_t index = 0; index < own.shape.size(); ++index) {
    const auto gene = static_cast<std::uint32_t>(view_->gene(genome, variable, index));
    gene + own.lists > own.shape.size() ? static_cast<void>(lists.emplace_back()) : lists.back().push_back(gene);
  }
  return lists;
}

std::string NamedValues::variable_json(const void* genome, std::size_t variable) const {
  if (!exists(genome, variable)) return "null";
  if (variables()[variable].lists > 0) return fmt::format("{}", routes(genome, variable));
  return shaped_json(variables()[variable].shape, [&](std::size_t index) { return value(genome, {variable, index}); });
}

std::string NamedValues::json(const void* genome) const {
  std::vector<std::string> members(variables().size());
  for (std::size_t i = 0; i < members.size(); ++i) {
    members[i] = json_text(std::string(variables()[i].name)) + ": " + variable_json(genome, i);
  }
  return fmt::format("{{{}}}", fmt::join(members, ", "));
}

std::string NamedValues::json(std::span<const double> numbers, bool constraints) const {
  std::vector<std::string> members;
  for (const Output& output : outputs()) {
    if ((output.role == Output::Role::constraint) != constraints) continue;
    const auto number_at = [&](std::size_t index) { return base::number_datum(numbers[output.first + index]); };
    members.push_back(json_text(std::string(output.name)) + ": " + shaped_json(output.shape, number_at));
  }
  return fmt::format("{{{}}}", fmt::join(members, ", "));
}

std::string NamedValues::line(const void* genome) const {
  std::vector<std::string> settings(variables().size());
  for (std::size_t i = 0; i < settings.size(); ++i)
    settings[i] = variables()[i].name + ("=" + variable_json(genome, i));
  return fmt::format("{}", fmt::join(settings, " "));
}

}  // namespace metaopt::report
