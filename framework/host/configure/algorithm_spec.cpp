#include "host/configure/algorithm_spec.hpp"

#include <algorithm>
#include <metaopt/text_reader.hpp>

#include "host/configure/routing.hpp"
#include "host/settings/arguments.hpp"
#include "host/settings/flags.hpp"

namespace metaopt::host {

AlgorithmSpec::AlgorithmSpec(const Registry& registry, const Component& declared, Options own,
                             std::string_view encoding)
    : listing(declared.listing), flags(std::move(own)) {
  for (const Parameter& parameter : declared.parameters.all) {
    if (parameter.type != abi::ValueType::portfolio && parameter.type != abi::ValueType::subsearch) continue;
    const std::optional<std::string> text = value_of(flags, parameter.name);
    if (text && parameter.type == abi::ValueType::portfolio)
      operators.emplace(parameter.name, OperatorList(parameter, *text));
    if (text && parameter.type == abi::ValueType::subsearch)
      searches.emplace(parameter.name, parse_search(registry, parameter, *text, encoding));
  }
}

AlgorithmSpec AlgorithmSpec::parse(const Registry& registry, const std::string& text, std::string_view encoding) {
  auto [name, options] = parse_spec(text);
  const Component declared(registry.nearest_fit(abi::Algorithm::id, name, encoding));
  name_owners(options, {declared.listing});
  options = canonical(std::move(options));
  if (value_of(options, "time-limit")) {
    throw InputError(
        "a local search or a stage takes no --time-limit, which would make runs unrepeatable; give it --max-evals");
  }
  Options limits = take_count_limits(options);
  AlgorithmSpec spec(registry, declared,
                     route(registry, options, nullptr, &declared, host_flag_names({FlagRole::count_limit})).algorithm,
                     encoding);
  spec.limits = limits;
  RunOptions run;
  run.take_from(limits);
  spec.budget = run.given_budget();
  return spec;
}

bool AlgorithmSpec::fits(const Registry& registry, std::string_view encoding) const {
  for (const auto& [slot, list] : operators) {
    for (const OperatorSpec& member : list.members) {
      if (!registry.nearest_fit(list.kind, member.name, encoding).fits(encoding)) return false;
    }
  }
  const auto search_fits = [&](const auto& search) {
    return !search.second || search.second->fits(registry, encoding);
  };
  return listing->fits(encoding) && std::ranges::all_of(searches, search_fits);
}

std::shared_ptr<const AlgorithmSpec> parse_search(const Registry& registry, const Parameter& parameter,
                                                  const std::string& text, std::string_view encoding) {
  if (parameter.may_be_none && (text.empty() || lower_case(text) == "none")) return nullptr;
  return std::make_shared<const AlgorithmSpec>(AlgorithmSpec::parse(registry, text, encoding));
}

const Listing& choose_encoding(const Registry& registry, const std::vector<const Listing*>& problems,
                               const std::string& algorithm, const Options& options) {
  Options chosen;
  for (const Option& option : options) {
    const PrefixedName name(option.name);
    if (name.owner != PrefixedName::Owner::problem) chosen.push_back({name.bare, option.value});
  }
  const auto how_well = [&](const Listing* problem) {
    const std::string_view encoding = problem->entry->encoding;
    const Component declared(registry.nearest_fit(abi::Algorithm::id, algorithm, encoding));
    if (!declared.listing->fits(encoding)) return 0;
    // One at a time, since a slot's operators may be swapped for others.
    const auto fits = [&](const Option& option) {
      return AlgorithmSpec(registry, declared, {option}, encoding).fits(registry, encoding);
    };
    if (!std::ranges::all_of(chosen, fits)) return 1;
    const auto is_served = [&](const Parameter& slot) {
      if (slot.type != abi::ValueType::portfolio || value_of(chosen, slot.name)) return true;
      const std::string preferred = base::to_text(slot.value());
      return registry.named(slot.kind, OperatorSpec(preferred).name).empty() || fits({slot.name, preferred});
    };
    return std::ranges::all_of(declared.parameters.all, is_served) ? 3 : 2;
  };
  return **std::ranges::max_element(problems, {}, how_well);
}

}  // namespace metaopt::host
