#include "host/plugins/component.hpp"

#include <fmt/format.h>

#include <metaopt/text_reader.hpp>

#include "base/services.hpp"
#include "base/suggest.hpp"

namespace metaopt::host {

Component::Component(const Listing& origin)
    : listing(&origin),
      object(origin.made ? origin.made->create(&base::services()) : origin.entry->create(&base::services())) {
  object->declare(parameters);
}

void Component::prepare(const abi::Problem* problem, abi::Run* run) {
  object->prepare(problem, run);
  for (const Parameter& parameter : parameters.all) settings.push_back({parameter.name, parameter.settled()});
}

Paths Component::files() const {
  Paths paths;
  for (const auto& [name, path] : as_options(parameters.anchored(settings))) {
    if (parameters.named(name)->type == abi::ValueType::file) paths.insert(*path);
  }
  return paths;
}

Options Component::recommendations() const {
  RecommendationList list;
  object->recommend(list);
  return list.options;
}

OperatorSpec::OperatorSpec(std::string typed) : text(std::move(typed)) {
  const std::vector<std::string> parts = split(text, ':');
  name = parts.front();
  for (const std::string& part : std::span(parts).subspan(1)) {
    const std::size_t equals = part.find('=');
    parameters.push_back({std::string(trimmed(part.substr(0, equals))),
                          equals == std::string::npos ? std::nullopt : std::optional(part.substr(equals + 1))});
  }
}

OperatorList::OperatorList(const Parameter& slot, std::string typed) : kind(slot.kind), text(std::move(typed)) {
  constexpr std::size_t most_members = 64;
  if (slot.may_be_none && lower_case(text) == slot.word_for_none) return;
  for (std::string& member : split(text, ',')) members.emplace_back(std::move(member));
  if (members.size() > most_members)
    throw InputError(fmt::format("--{} takes at most {} operators", slot.name, most_members));
}

Component make_operator(const Registry& registry, std::string_view kind, const OperatorSpec& spec,
                        const abi::Problem& problem) {
  Component instance(registry.require_fitting(kind, spec.name, problem.encoding().name()));
  for (const auto& [name, value] : spec.parameters) {
    const Parameter* parameter = instance.parameters.named(name);
    if (parameter == nullptr) {
      const std::vector<std::string> known = instance.parameters.names();
      throw InputError(fmt::format("the {} '{}' has no parameter {} (it has: {}){}", kind_name(kind), spec.name,
                                   excerpt(name), base::listed(known), base::did_you_mean(name, known)));
    }
    parameter->set(value, spec.name + ":" + name);
  }
  instance.prepare(&problem, nullptr);
  return instance;
}

std::string operator_text(const Component& instance) {
  std::string text = instance.listing->name();
  const auto has_separator = [](const std::string& value) { return value.find_first_of(":,") != std::string::npos; };
  const Options typed = as_options(instance.settings);
  for (const auto& [name, anchored] : as_options(instance.parameters.anchored(instance.settings))) {
    // A separator cannot be typed in a value, so it comes from the working directory's name or from a default.
    const std::string value = has_separator(*anchored) ? *value_of(typed, name) : *anchored;
    if (!has_separator(value)) text += fmt::format(":{}={}", name, value);
  }
  return text;
}

}  // namespace metaopt::host
