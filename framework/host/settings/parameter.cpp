#include "host/settings/parameter.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <limits>
#include <metaopt/text_reader.hpp>

#include "base/suggest.hpp"

namespace metaopt::host {

std::string kind_name(std::string_view interface_id) {
  return std::string(interface_id.substr(0, interface_id.find('/')));
}

Parameter::Parameter(const abi::Declaration& declaration)
    : name(declaration.name),
      help(declaration.help),
      if_repeated(declaration.if_repeated != nullptr ? declaration.if_repeated : ""),
      kind(declaration.kind != nullptr ? declaration.kind : ""),
      type(declaration.type),
      may_be_none(declaration.may_be_none),
      minimum(declaration.minimum),
      maximum(declaration.maximum),
      choices(declaration.choices, declaration.choices + declaration.choice_count),
      access_(declaration),
      preset_(value()),
      given_(preset_) {}

std::optional<double> Parameter::parse(const std::string& text) const {
  if (type == abi::ValueType::choice) {
    const auto found = std::ranges::find(choices, lower_case(text), lower_case);
    return found == choices.end() ? std::nullopt : std::optional(static_cast<double>(found - choices.begin()));
  }
  // A default such as infinity, or 0 for "automatic", may lie outside the range, and a checkpoint names it.
  if (const auto* real = std::get_if<double>(&preset_); real != nullptr && text == base::to_text(preset_)) return *real;
  const std::optional<double> number = parse_number<double>(trimmed(text));  // so 1e6 is a whole number too
  if (!number) return std::nullopt;
  if ((*number < minimum || *number > maximum) && base::number_datum(*number) != preset_) return std::nullopt;
  if (type != abi::ValueType::integer) return number;
  const bool rounded = parse_number<std::int64_t>(text).value_or(std::llround(*number)) != std::llround(*number);
  return *number == std::floor(*number) && !rounded ? number : std::nullopt;
}

void Parameter::set(const std::optional<std::string>& text, std::string_view label) const {
  abi::Value value{.present = true};
  if (type == abi::ValueType::flag) {
    value.number = parse_flag(text, label) ? 1 : 0;
  } else if (!text) {
    throw InputError(fmt::format("{} needs a value: {}", label, accepts()));
  } else if (type == abi::ValueType::text || type == abi::ValueType::file) {
    if (type == abi::ValueType::file && text->empty()) throw InputError(fmt::format("{} needs a file name", label));
    value.text = text->c_str();
  } else if (const std::optional<double> number = parse(*text)) {
    value.number = *number;
  } else {
    throw InputError(
        fmt::format("{} must be {}, not {}{}", label, accepts(), excerpt(*text), base::did_you_mean(*text, choices)));
  }
  access_.set(access_.field, value);
  given_ = as_datum(value);
}

void Parameter::bind(abi::Object* object) const { access_.set(access_.field, {.present = true, .object = object}); }

base::Datum Parameter::value() const { return as_datum(access_.get(access_.field)); }

base::Datum Parameter::settled() const {
  if (type != abi::ValueType::choice && !std::holds_alternative<std::monostate>(given_)) return given_;
  const bool numeric = type == abi::ValueType::integer || type == abi::ValueType::real;
  return numeric && !parse(base::to_text(value())) ? base::Datum() : value();
}

base::Datum Parameter::as_datum(const abi::Value& held) const {
  if (!held.present) return {};
  switch (type) {
    case abi::ValueType::flag:
      return held.number != 0;
    case abi::ValueType::integer:
    case abi::ValueType::real:
      return base::number_datum(held.number);
    case abi::ValueType::choice:
      return choices.at(static_cast<std::size_t>(held.number));
    default:
      return std::string(held.text);
  }
}

std::string Parameter::accepts() const {
  const std::string or_none = may_be_none ? ", or none" : "";
  switch (type) {
    case abi::ValueType::flag:
      return "a switch";
    case abi::ValueType::choice:
      return fmt::format("one of {}", fmt::join(choices, ", "));
    case abi::ValueType::text:
      return "text";
    case abi::ValueType::file:
      return "a file";
    case abi::ValueType::portfolio:
      return fmt::format("one {}, or several with commas{}", kind_name(kind), or_none);
    case abi::ValueType::subsearch:
      return "an algorithm with its flags" + or_none;
    default:
      break;
  }
  constexpr double huge = std::numeric_limits<double>::max();
  std::string text = type == abi::ValueType::integer ? "a whole number" : "a finite number";
  if (minimum > -huge) text += " from " + base::to_text(base::number_datum(minimum));
  if (maximum < huge) text += maximum == 0x1p53 ? " to 2^53" : " to " + base::to_text(base::number_datum(maximum));
  return text;
}

const Parameter* ParameterList::named(std::string_view name) const {
  const auto found = std::ranges::find(all, name, &Parameter::name);
  return found == all.end() ? nullptr : &*found;
}

std::vector<std::string> ParameterList::names() const {
  std::vector<std::string> found(all.size());
  std::ranges::transform(all, found.begin(), &Parameter::name);
  return found;
}

void ParameterList::take_from(Options& options) const {
  for (const Option& option : options) {
    const Parameter* parameter = named(option.name);
    if (parameter == nullptr) continue;
    if (!parameter->if_repeated.empty() &&
        std::ranges::find(options, option.name, &Option::name)->value != option.value)
      throw InputError(fmt::format("--{} is given twice; {}", option.name, parameter->if_repeated));
    parameter->set(option.value, "--" + option.name);
  }
  std::erase_if(options, [&](const Option& option) { return named(option.name) != nullptr; });
}

base::Record ParameterList::record() const {
  base::Record fields;
  for (const Parameter& parameter : all) fields.push_back({parameter.name, parameter.value()});
  return fields;
}

base::Record ParameterList::anchored(base::Record values) const {
  for (auto& [name, value] : values) {
    const Parameter* parameter = named(name);
    const auto* path = std::get_if<std::string>(&value);
    if (parameter == nullptr || parameter->type != abi::ValueType::file || path == nullptr) continue;
    value = std::filesystem::absolute(*path).lexically_normal().string();
  }
  return values;
}

Options as_options(const base::Record& record, const std::string& prefix) {
  Options options;
  for (const auto& [name, value] : record) {
    if (const auto* list = std::get_if<std::vector<std::string>>(&value)) {
      for (const std::string& item : *list) options.push_back({prefix + name, item});
    } else if (!std::holds_alternative<std::monostate>(value)) {
      options.push_back({prefix + name, base::to_text(value)});
    }
  }
  return options;
}

}  // namespace metaopt::host
