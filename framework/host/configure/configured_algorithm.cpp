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
  for (const Segment& segment : segments_of(whole)) {
    if (works_on_drafts(slot.kind) ? Routes::of(*segment.encoding) != nullptr : can_work_on_segments(slot.kind))
      return segment.encoding->name();
  }
  return whole.name();
}

/// Left empty, the algorithm starts as it prefers, and the problem repairs as it does itself.
Parameter run_parameter(const char* flag, const char* kind) {
  Parameter slot({.name = flag,
                  .help = "",
                  .type = abi::ValueType::portfolio,
                  .kind = kind,
                  .may_be_none = true,
                  .get = [](const void* /*field*/) { return abi::Value(); }});
  slot.word_for_none = "auto";
  return slot;
}

/// Checkpoints of formats 1 and 2 have no such slots.
bool may_be_unsaved(const Parameter& slot) {
  return slot.kind == abi::Initializer::id || slot.kind == abi::Repair::id || slot.kind == abi::Acceptance::id ||
         slot.kind == abi::Strategy::id;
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
      "and give the others --limits {}=NUMBER. These algorithms find the whole front: {}",
      algorithm.name(), names.size(), fmt::join(names, ", "), fmt::join(std::vector<int>(names.size(), 1), ","),
      names.front(), fmt::join(std::span(names).subspan(1), "=NUMBER,"), base::listed(able)));
}

}  // namespace

ConfiguredAlgorithm::ConfiguredAlgorithm(const Setup& setup, const AlgorithmSpec& spec, HostedRun& run, int depth,
                                         NestedSearchMaker make_nested)
    : setup_(setup),
      spec_(spec),
      run_(run),
      component_(setup.registry.require_fitting(abi::Algorithm::id, spec.name(), setup.problem->encoding().name())),
      algorithm_(as<abi::Algorithm>()) {
  if (const abi::Objectives* front = abi::front_objectives(*setup.problem)) {
    if (depth > 0) throw InputError("a local search needs one objective; make one with --weights or --limits");
    if (!finds_fronts(component_)) refuse_front(setup, *spec.listing, *front);
  }
  // A nested algorithm runs on any thread, so it must carry nothing over from one call to the next.
  const auto learning = depth > 0 ? Portfolio::Learning::frozen : static_cast<Portfolio::Learning>(setup.run.portfolio);
  if (as<abi::Chooser>() == nullptr) fill_run_slots(depth > 0);
  const Options settings = fill_slots(learning);
  set_by_operators_ = changes_by_operators(settings);

  std::map<std::string, std::string> texts;
  for (const Parameter& parameter : component_.parameters.all) {
    if (parameter.type == abi::ValueType::portfolio) {
      parameter.bind(&slot(parameter.name));
      texts[parameter.name] = slot(parameter.name).text();
    } else if (parameter.type == abi::ValueType::subsearch) {
      const std::string usual = value_of(settings, parameter.name).value_or(base::to_text(parameter.value()));
      const auto nested = spec.searches.contains(parameter.name)
                              ? spec.searches.at(parameter.name)
                              : parse_search(setup.registry, parameter, usual, setup.problem->encoding().name());
      if (nested) parameter.bind(subsearches_.emplace_back(make_nested(setup, *nested, run, depth + 1)).get());
      texts[parameter.name] = nested ? subsearches_.back()->algorithm().spec_text() : "none";
    } else {
      for (const Option& setting : settings) {
        if (setting.name == parameter.name) parameter.set(setting.value, "--" + parameter.name);
      }
    }
  }
  component_.prepare(&run.for_algorithm(), &run);

  record_ = component_.settings;
  for (base::Field& field : record_) {
    if (texts.contains(field.name)) field.value = texts[field.name];
  }
}

abi::Islands::Layout ConfiguredAlgorithm::islands() const {
  const abi::Islands* own = as<abi::Islands>();
  return own != nullptr ? own->layout() : abi::Islands::Layout();
}

/// What the algorithm prefers on this problem, but for slots where one of the user's operators is the default, and then
/// what the problem recommends.
Options ConfiguredAlgorithm::usual_settings() const {
  RecommendationList list;
  if (const abi::Defaults* defaults = as<abi::Defaults>()) defaults->choose_defaults(run_.for_algorithm(), list);
  std::erase_if(list.options, [&](const Option& option) {
    const Parameter* parameter = component_.parameters.named(option.name);
    if (parameter == nullptr || parameter->type != abi::ValueType::portfolio) return false;
    return std::ranges::any_of(segments_of(setup_.problem->encoding()), [&](const Segment& segment) {
      const Listing* usual = setup_.registry.default_for(parameter->kind, segment.encoding->name());
      return usual != nullptr && !usual->built_in && usual->entry->is_default;
    });
  });
  append_relevant(list.options, setup_.problem.component().recommendations(), spec_.name());
  return list.options;
}

/// The weightier last: the usual ones, the recommendations of operators that the user did not choose, those of
/// operators that the user did choose, and the user's own settings.
Options ConfiguredAlgorithm::settings_by_weight() const {
  Options settings = usual_settings();
  for (const bool users_own : {false, true}) {
    for (const auto& [name, portfolio] : slots_) {
      if (spec_.operators.contains(name) != users_own) continue;
      Options all;
      for (const auto& [operator_name, own] : portfolio->recommendations())
        all.insert(all.end(), own.begin(), own.end());
      append_relevant(settings, all, spec_.name());
    }
  }
  settings.insert(settings.end(), spec_.flags.begin(), spec_.flags.end());
  return settings;
}

/// While the parameters still hold their declared defaults. `settings` are those in force.
std::vector<OperatorSettings> ConfiguredAlgorithm::changes_by_operators(const Options& settings) const {
  const Options otherwise = usual_settings();
  std::vector<OperatorSettings> all;
  for (const auto& [slot_name, portfolio] : slots_) {
    const auto listed = portfolio->recommendations();
    for (const auto& [operator_name, recommendations] : std::map(listed.rbegin(), listed.rend())) {
      Options own;
      append_relevant(own, recommendations, spec_.name());
      Spec changed;
      for (const Parameter& parameter : component_.parameters.all) {
        const std::optional<std::string> value = value_of(own, parameter.name);
        if (!value || value != value_of(settings, parameter.name) || value_of(spec_.flags, parameter.name)) continue;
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

std::string ConfiguredAlgorithm::run_slot_name(const std::string& flag) const {
  return component_.parameters.named(flag) != nullptr ? std::string(run_prefix) + flag : flag;
}

/// A nested algorithm is given its start.
void ConfiguredAlgorithm::fill_run_slots(bool is_nested) {
  static const Parameter initializers = run_parameter("init", abi::Initializer::id);
  static const Parameter repairs = run_parameter("repair", abi::Repair::id);
  Options recommended;
  append_relevant(recommended, setup_.problem.component().recommendations(), spec_.name());
  const auto add = [&](const Parameter& slot, std::string list, bool is_used) -> Portfolio& {
    const std::string name = run_slot_name(slot.name);
    const Listing* usual = setup_.registry.default_for(slot.kind, setup_.problem->encoding().name());
    if (lower_case(list) == slot.word_for_none)
      list = value_of(recommended, name).value_or(usual != nullptr && usual->entry->is_default ? usual->name() : list);
    auto& own = slots_[name];
    own = std::make_unique<Portfolio>(setup_.registry, run_.for_operators(), slot, Portfolio::Learning::frozen);
    if (is_used) own->fill(list);
    return *own;
  };
  run_.initializers = &add(initializers, setup_.run.initializers, !is_nested);
  Portfolio& chosen = add(repairs, setup_.run.repairs, true);
  chosen.on_change = [this, &chosen] { run_.repair_with(chosen); };
  chosen.on_change();
  const auto makes_moves = [](const Parameter& parameter) {
    return parameter.type == abi::ValueType::portfolio &&
           (kind_name(parameter.kind) == "neighborhood" || kind_name(parameter.kind) == "ruin");
  };
  const bool has_users_repair =
      std::ranges::any_of(chosen.operators(), [](const Operator& one) { return !one.listing().built_in; });
  if (has_users_repair && !is_nested && std::ranges::any_of(component_.parameters.all, makes_moves)) {
    base::warn(
        fmt::format("'{}' repairs its start, but not its moves; a rule that must hold belongs in the problem's "
                    "violation, or needs --algo ga or de",
                    component_.listing->name()));
  }
}

/// Operators may recommend each other, so the slots are filled in three rounds: those that the user has named, then the
/// others, and then once more those for which the second round's operators recommend something else.
/// Returns the settings of the last round.
Options ConfiguredAlgorithm::fill_slots(Portfolio::Learning learning) {
  std::map<std::string, std::string> filled;
  const auto fill = [&](const Options& settings, bool only_named) {
    for (const Parameter& parameter : component_.parameters.all) {
      if (parameter.type != abi::ValueType::portfolio) continue;
      const std::optional<std::string> chosen = value_of(settings, parameter.name);
      if (only_named && !chosen) continue;
      const std::string list = chosen ? *chosen : default_operator(parameter);
      if (slots_.contains(parameter.name) && filled[parameter.name] == list) continue;
      filled[parameter.name] = list;
      auto& own = slots_[parameter.name];
      own = std::make_unique<Portfolio>(setup_.registry, run_.for_operators(), parameter, learning);
      only_named ? own->fill(spec_.operators.at(parameter.name)) : own->fill(list);
    }
  };
  fill(spec_.flags, true);
  fill(settings_by_weight(), false);
  Options settings = settings_by_weight();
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
  if (operator_fits(setup_.registry, parameter.kind, OperatorSpec(preferred).name, whole)) return preferred;
  if (parameter.may_be_none && preferred == "none") return preferred;
  const char* encoding = encoding_for(parameter, *setup_.problem);
  if (const Listing* listing = setup_.registry.default_for(parameter.kind, encoding)) return listing->name();
  return parameter.may_be_none ? std::optional<std::string>("none") : std::nullopt;
}

std::string ConfiguredAlgorithm::spec_text() const {
  Spec spec{spec_.name(), as_options(component_.parameters.anchored(record_))};
  for (Option& option : spec.options) {
    if (host_flag_role(option.name)) option.name.insert(0, algorithm_prefix);
  }
  spec.options.insert(spec.options.end(), spec_.limits.begin(), spec_.limits.end());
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

std::vector<Portfolio*> ConfiguredAlgorithm::all_slots() const {
  std::vector<Portfolio*> all;
  all.reserve(slots_.size());
  for (const auto& entry : slots_) all.push_back(entry.second.get());
  for (const auto& subsearch : subsearches_) std::ranges::copy(subsearch->all_slots(), std::back_inserter(all));
  return all;
}

std::unique_ptr<Portfolio> ConfiguredAlgorithm::try_out(const std::string& name, const std::string& operators) const {
  auto trial = std::make_unique<Portfolio>(setup_.registry, run_.for_operators(), slot(name).slot(),
                                           Portfolio::Learning::frozen);
  trial->fill(operators);
  return trial;
}

Paths ConfiguredAlgorithm::files(bool with_own) const {
  Paths paths = with_own ? component_.files() : Paths();
  for (const auto& entry : slots_) paths.merge(entry.second->files());
  for (const auto& subsearch : subsearches_) paths.merge(subsearch->algorithm().files(true));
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
    const std::string section = prefix + "operators/" + slot.first;
    if (may_be_unsaved(slot.second->slot()) && archive.lacks(section)) continue;
    archive.section(section, Portfolio::state_version,
                    [&](Archive& state, std::uint32_t version) { slot.second->archive(state, version); });
  }
  archive.section(prefix + "algorithm", component_.object->state_version(),
                  [&](Archive& state, std::uint32_t version) { component_.object->archive(state, version); });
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
