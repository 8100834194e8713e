#include "host/settings/front_options.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <metaopt/text_reader.hpp>

#include "host/settings/options.hpp"

namespace metaopt::host {

std::vector<std::string> objective_names(const abi::Objectives& view) {
  std::vector<std::string> names(view.objective_count);
  std::ranges::transform(objectives_in(view), names.begin(), &abi::Objectives::Objective::name);
  return names;
}

std::vector<std::optional<double>> numbers_by_objective(const abi::Objectives& view, const std::string& text,
                                                        const char* flag) {
  const std::vector<std::string> names = objective_names(view);
  std::vector<std::optional<double>> numbers(names.size());
  if (text.empty()) return numbers;
  const auto refuse = [&](const std::string& cause) {
    throw InputError(fmt::format("--{} {}; give numbers for {} in that order, or each as NAME=NUMBER", flag, cause,
                                 fmt::join(names, ", ")));
  };
  const std::vector<std::string> items = split(text, ',');
  const bool by_name = text.find('=') != std::string::npos;
  if (!by_name && items.size() != names.size())
    refuse(items.size() < names.size() ? "has too few numbers" : "has too many numbers");
  for (std::size_t item = 0; item < items.size(); ++item) {
    const std::size_t equals = items[item].find('=');
    if (by_name && equals == std::string::npos) refuse("has no name for " + excerpt(items[item]));
    const std::string name = by_name ? std::string(trimmed(items[item].substr(0, equals))) : names[item];
    const auto found = std::ranges::find(names, name);
    if (found == names.end()) refuse("names " + excerpt(name) + ", which is no objective");
    std::optional<double>& number = numbers[found - names.begin()];
    if (number) refuse("names " + excerpt(name) + " twice");
    const std::string digits(trimmed(items[item].substr(by_name ? equals + 1 : 0)));
    number = parse_number<double>(digits);
    if (!number) refuse("has " + excerpt(digits) + ", which is no finite number");
  }
  return numbers;
}

std::vector<double> with_signs(const abi::Objectives& view, std::span<const double> numbers) {
  std::vector<double> turned(numbers.size());
  for (std::size_t i = 0; i < turned.size(); ++i) turned[i] = view.objectives[i].flipped_if_maximized(numbers[i]);
  return turned;
}

std::vector<double> reference_costs(const abi::Objectives& view, const FrontOptions& options) {
  if (options.reference.empty()) return {};
  std::vector<double> values;
  for (const std::optional<double> value : numbers_by_objective(view, options.reference, "reference")) {
    if (!value) throw InputError(fmt::format("--reference has no number for {}", view.objectives[values.size()].name));
    values.push_back(*value);
  }
  return with_signs(view, values);
}

}  // namespace metaopt::host
