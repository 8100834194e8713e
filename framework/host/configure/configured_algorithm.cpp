#include "host/configure/configured_algorithm.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <metaopt/abi/choosing.hpp>
#include <metaopt/text_reader.hpp>

#include "base/services.hpp"
#include "base/suggest.hpp"
#include "host/configure/segment_operators.hpp"
#include "host/settings/arguments.hpp"

namespace metaopt::host {
namespace {

/// Appends the recommendations that concern this algorithm, under their bare names; those that name it last, to win.
void append_relevant(Options& options, const Options& recommendations, const std::string& algorithm) {
  for (const auto& [name, value] : recommendations) {
    if (name.find('.') == std::string::npos) options.push_back({name, value});
  }
  for (const auto& [name, value] : recommendations) {
    if (name.starts_with(algorithm + ".")) options.push_back({name.substr(algorithm.size() + 1), value});
  }
}

/// On a mixed genome it is the first segment's, and the portfolio adds the defaults of the others.
const char* encoding_for(const Parameter& slot, const abi::Problem& problem) {
  const abi::Encoding& whole = problem.encoding();
  return can_work_on_segments(slot.kind) ? segments_of(whole).front().encoding->name() : whole.name();
}

bool finds_fronts(const Component& algorithm) { return algorithm.object->as<abi::FindsFronts>() != nullptr; }

[[noreturn]] void refuse_front(const Setup& setup, const Listing& algorithm, const abi::Objectives& front) {
  std::vector<std::string> able;
  for (const Listing& listing : setup.registry.all()) {
    const bool fits = listing.kind() == "algorithm" && listing.fits(setup.problem->encoding().name());
    if (fits && finds_fronts(Component(listing))) able.push_back(listing.name());
  }
  const std::vector<std::string> names = objective_names(front);
  throw InputError(fmt::format(
      "'{}' searches for one objective, and this problem has {}: {}. Add them up with --weights {}, or keep {} free "
      "and "
      "give the others --limits {}=NUMBER. These algorithms find the whole front: {}",
      algorithm.name(), names.size(), fmt::join(names, ", "), fmt::join(std::vector<int>(names.size(), 1), ","),
      names.front(), fmt::join(std::span(names).subspan(1), "=NUMBER,"), base::listed(able)));
}

}  // namespace

ConfiguredAlgorithm::ConfiguredAlgorithm(const Setup& setup, const Listing& listing, const Options& options,
                                         abi::Run& run, int depth, NestedSearchMaker make_nested)
    : setup_(setup), run_(run), component_(listing), algorithm_(component_.object->as<abi::Algorithm>()) {
  if (const abi::Objectives* front = abi::front_objectives(*setup.problem)) {
    if (depth > 0) throw InputError("a local search needs one objective; make one with --weights or --limits");
    if (!finds_fronts(component_)) refuse_front(setup, listing, *front);
  }
  // A nested algorithm runs on any thread, so it must carry nothing over from one call to the next.
  const auto learning = depth > 0 ? Portfolio::Learning::frozen : static_cast<Portfolio::Learning>(setup.run.portfolio);
  const Options settings = fill_slots(options, learning);
  set_by_operators_ = changes_by_operators(options, settings);

  std::map<std::string, std::string> texts;
  for (const Parameter& parameter : component_.parameters.all) {
    if (parameter.type == abi::ValueType::portfolio) {
      parameter.bind(&slot(parameter.name));
      texts[parameter.name] = slot(parameter.name).text();
    } else if (parameter.type == abi::ValueType::subsearch) {
      const std::string spec = value_of(settings, parameter.name).value_or(base::to_text(parameter.value()));
      texts[parameter.name] = "none";
      if (parameter.may_be_none && (spec.empty() || lower_case(spec) == "none")) continue;
      subsearches_.push_back(make_nested(setup, spec, run, depth + 1));
      parameter.bind(subsearches_.back().get());
      texts[parameter.name] = subsearches_.back()->text();
    } else {
      for (const Option& setting : settings) {
        if (setting.name == parameter.name) parameter.set(setting.value, "--" + parameter.name);
      }
    }
  }
  component_.prepare(&*setup.problem, &run);

  record_ = component_.settings;
  for (base::Field& field : record_) {
    if (texts.contains(field.name)) field.value = texts[field.name];
  }
}

/// What the algorithm prefers on this problem, but for slots where one of the user's operators is the default.
Options ConfiguredAlgorithm::chosen_defaults() const {
  const abi::Defaults* defaults = component_.object->as<abi::Defaults>();
  if (defaults == nullptr) return {};
  RecommendationList list;
  defaults->choose_defaults(*setup_.problem, list);
  std::erase_if(list.options, [&](const Option& option) {
    const Parameter* parameter = component_.parameters.find(option.name);
    if (parameter == nullptr || parameter->type != abi::ValueType::portfolio) return false;
    return std::ranges::any_of(segments_of(setup_.problem->encoding()), [&](const Segment& segment) {
      const Listing* usual = setup_.registry.default_for(parameter->kind, segment.encoding->name());
      return usual != nullptr && !usual->built_in && usual->entry->is_default;
    });
  });
  return list.options;
}

/// The weightier last: the algorithm's defaults, the problem's recommendations, those of operators that the user did
/// not choose, those of operators that the user did choose, and the user's own settings.
Options ConfiguredAlgorithm::settings_by_weight(const Options& given) const {
  const std::string algorithm = component_.listing->name();
  Options settings = chosen_defaults();
  append_relevant(settings, setup_.problem.component().recommendations(), algorithm);
  for (const bool users_own : {false, true}) {
    for (const auto& [name, portfolio] : slots_) {
      if (value_of(given, name).has_value() == users_own)
        append_relevant(settings, portfolio->recommendations(), algorithm);
    }
  }
  settings.insert(settings.end(), given.begin(), given.end());
  return settings;
}

/// While the parameters still hold their declared defaults. `settings` are those in force.
std::vector<OperatorSettings> ConfiguredAlgorithm::changes_by_operators(const Options& given,
                                                                        const Options& settings) const {
  const std::string algorithm = component_.listing->name();
  Options otherwise = chosen_defaults();
  append_relevant(otherwise, setup_.problem.component().recommendations(), algorithm);
  std::vector<OperatorSettings> all;
  for (const auto& [slot_name, portfolio] : slots_) {
    for (const auto& [operator_name, recommendations] : portfolio->recommendations_by_operator()) {
      Options own;
      append_relevant(own, recommendations, algorithm);
      Spec changed;
      for (const Parameter& parameter : component_.parameters.all) {
        const std::optional<std::string> value = value_of(own, parameter.name);
        if (!value || value != value_of(settings, parameter.name) || value_of(given, parameter.name)) continue;
        std::optional<std::string> usual = value_of(otherwise, parameter.name);
        if (!usual && parameter.type == abi::ValueType::portfolio) usual = usual_operator(parameter);
        if (*value != usual.value_or(base::to_text(parameter.value())))
          changed.options.push_back({parameter.name, value});
      }
      if (!changed.options.empty()) all.push_back({operator_name, std::string(trimmed(host::spec_text(changed)))});
    }
  }
  return all;
}

/// Operators may recommend each other, so the slots are filled in three rounds: those that the user has named, then the
/// others, and then once more those for which the second round's operators recommend something else.
/// Returns the settings of the last round.
Options ConfiguredAlgorithm::fill_slots(const Options& given, Portfolio::Learning learning) {
  std::map<std::string, std::string> filled;
  const auto fill = [&](const Options& settings, bool only_named) {
    for (const Parameter& parameter : component_.parameters.all) {
      if (parameter.type != abi::ValueType::portfolio) continue;
      const std::optional<std::string> chosen = value_of(settings, parameter.name);
      if (only_named && !chosen) continue;
      const std::string list = chosen ? *chosen : default_operator(parameter);
      if (slots_.contains(parameter.name) && filled[parameter.name] == list) continue;
      slots_[parameter.name] = std::make_unique<Portfolio>(setup_.registry, *setup_.problem, parameter, learning);
      slots_[parameter.name]->fill(filled[parameter.name] = list);
    }
  };
  fill(given, true);
  fill(settings_by_weight(given), false);
  Options settings = settings_by_weight(given);
  fill(settings, false);
  return settings;
}

std::string ConfiguredAlgorithm::default_operator(const Parameter& parameter) const {
  if (const std::optional<std::string> usual = usual_operator(parameter)) return *usual;
  throw InputError(fmt::format("'{}' needs a {} for the {} encoding, and none is loaded; add one with --plugin",
                               component_.listing->name(), kind_name(parameter.kind),
                               encoding_for(parameter, *setup_.problem)));
}

std::optional<std::string> ConfiguredAlgorithm::usual_operator(const Parameter& parameter) const {
  const abi::Encoding& whole = setup_.problem->encoding();
  std::string preferred = base::to_text(parameter.value());
  if (operator_fits(setup_.registry, parameter.kind, split(preferred, ':').front(), whole)) return preferred;
  if (parameter.may_be_none && preferred == "none") return preferred;
  const char* encoding = encoding_for(parameter, *setup_.problem);
  if (const Listing* listing = setup_.registry.default_for(parameter.kind, encoding)) return listing->name();
  return parameter.may_be_none ? std::optional<std::string>("none") : std::nullopt;
}

std::string ConfiguredAlgorithm::spec_text(const Options& more) const {
  Spec spec{component_.listing->name(), as_options(component_.parameters.anchored(record_))};
  spec.options.insert(spec.options.end(), more.begin(), more.end());
  return host::spec_text(spec);
}

Portfolio& ConfiguredAlgorithm::slot(const std::string& name) const {
  if (const auto found = slots_.find(name); found != slots_.end()) return *found->second;
  std::vector<std::string> known;
  known.reserve(slots_.size());
  for (const auto& entry : slots_) known.push_back(entry.first);
  throw InputError(fmt::format("'{}' has no operator {} to swap (it has: {}){}", component_.listing->name(),
                               excerpt(name), base::listed(known), base::did_you_mean(name, known)));
}

std::unique_ptr<Portfolio> ConfiguredAlgorithm::try_out(const std::string& name, const std::string& operators) const {
  static_cast<void>(slot(name));
  auto trial = std::make_unique<Portfolio>(setup_.registry, *setup_.problem, *component_.parameters.find(name),
                                           Portfolio::Learning::frozen);
  trial->fill(operators);
  return trial;
}

Paths ConfiguredAlgorithm::inner_files() const {
  Paths paths;
  for (const auto& entry : slots_) paths.merge(entry.second->files());
  for (const auto& subsearch : subsearches_) paths.merge(subsearch->files());
  return paths;
}

std::vector<OperatorUse> ConfiguredAlgorithm::uses() const {
  std::vector<OperatorUse> table;
  for (const Parameter& parameter : component_.parameters.all) {
    if (parameter.type != abi::ValueType::portfolio) continue;
    for (const OperatorUse& use : slot(parameter.name).uses()) add_use(table, use);
  }
  return table;
}

void ConfiguredAlgorithm::archive(base::SectionArchive& archive, const std::string& prefix) {
  for (const auto& slot : slots_) {
    archive.section(prefix + "operators/" + slot.first, Portfolio::state_version,
                    [&](Archive& state, std::uint32_t version) { slot.second->archive(state, version); });
  }
  archive.section(prefix + "algorithm", component_.state_version(),
                  [&](Archive& state, std::uint32_t version) { component_.archive(state, version); });
}

void ConfiguredAlgorithm::salvage(const NestedSearch::Finding& hear) {
  // A local search copies its best genome out only when a step ends, so it gets a step with nothing to do.
  run_.step_end = 0;
  try {
    algorithm_->step();
  } catch (const std::exception& error) {
    base::warn(fmt::format("the best genome may be out of date: {}", error.what()));
  }
  for (const auto& subsearch : subsearches_) subsearch->salvage(hear);
}

}  // namespace metaopt::host
