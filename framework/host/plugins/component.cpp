#include "host/plugins/component.hpp"

#include <fmt/format.h>

#include <metaopt/abi/state_version.hpp>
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
    if (parameters.find(name)->type == abi::ValueType::file) paths.insert(*path);
  }
  return paths;
}

Options Component::recommendations() const {
  RecommendationList list;
  object->recommend(list);
  return list.options;
}

std::uint32_t Component::state_version() const {
  const abi::StateVersion* versions = object->as<abi::StateVersion>();
  return versions != nullptr ? versions->current() : 1;
}

void Component::archive(Archive& archive, std::uint32_t version) const {
  if (version == state_version()) return object->archive(archive);
  if (version == 0 || version > state_version()) {
    throw InputError(fmt::format("'{}' cannot read version {} of its state", listing->name(), version));
  }
  object->as<abi::StateVersion>()->load_older(archive, version);
}

Component make_operator(const Registry& registry, std::string_view kind, const std::string& text,
                        const abi::Problem& problem) {
  const std::vector<std::string> parts = split(text, ':');
  Component instance(registry.require_fitting(kind, parts.front(), problem.encoding().name()));
  for (std::size_t i = 1; i < parts.size(); ++i) {
    const std::size_t equals = parts[i].find('=');
    const std::string name(trimmed(parts[i].substr(0, equals)));
    const Parameter* parameter = instance.parameters.find(name);
    if (parameter == nullptr) {
      const std::vector<std::string> known = instance.parameters.names();
      throw InputError(fmt::format("the {} '{}' has no parameter {} (it has: {}){}", kind_name(kind), parts.front(),
                                   excerpt(name), base::listed(known), base::did_you_mean(name, known)));
    }
    const auto value = equals == std::string::npos ? std::nullopt : std::optional(parts[i].substr(equals + 1));
    parameter->set(value, parts.front() + ":" + name);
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
