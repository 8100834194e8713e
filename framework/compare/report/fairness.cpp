#include "compare/report/fairness.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>

#include "host/settings/arguments.hpp"
#include "report/text.hpp"

namespace metaopt::compare {
namespace {

std::string value_in(const Identity& settings, const std::string& name) {
  const auto found = settings.find(name);
  return found != settings.end() ? found->second : "";
}

bool have_one_algorithm(const Entry& one, const Entry& other) {
  return one.identity.at("algo") == other.identity.at("algo");
}

/// Whether two contenders that can start on an instance have other values there. Where one has no value, that counts
/// only within one algorithm.
bool differs_somewhere(const Experiment& experiment, const std::string& name) {
  for (std::size_t instance = 0; instance < experiment.instances.size(); ++instance) {
    std::set<std::string> values;
    std::map<std::string, std::string> by_algorithm;
    for (std::size_t contender = 0; contender < experiment.contenders.size(); ++contender) {
      const Identity& settings = experiment.configuration(instance, contender).settings;
      if (settings.empty()) continue;
      const std::string value = value_in(settings, name);
      if (!value.empty()) values.insert(value);
      const std::string& algorithm = experiment.contenders[contender].identity.at("algo");
      if (values.size() > 1 || by_algorithm.emplace(algorithm, value).first->second != value) return true;
    }
  }
  return false;
}

/// A default may depend on the instance, so a contender has a list of values, in the instances' order.
std::string values_of(const Experiment& experiment, std::size_t contender, const std::string& name) {
  std::vector<std::string> values;
  std::set<std::string> distinct;
  for (std::size_t instance = 0; instance < experiment.instances.size(); ++instance) {
    const std::string value = value_in(experiment.configuration(instance, contender).settings, name);
    values.push_back(value.empty() ? "-" : value);
    if (!value.empty()) distinct.insert(value);
  }
  if (distinct.size() < 2) values.assign(distinct.begin(), distinct.end());
  return fmt::format("{}", fmt::join(values, " | "));
}

bool have_same_settings(const Experiment& experiment, std::size_t one, std::size_t other) {
  for (std::size_t instance = 0; instance < experiment.instances.size(); ++instance) {
    const Identity& settings = experiment.configuration(instance, one).settings;
    if (settings.empty() || settings != experiment.configuration(instance, other).settings) return false;
  }
  return have_one_algorithm(experiment.contenders[one], experiment.contenders[other]);
}

bool have_same_runs(const Analysis& analysis, std::size_t one, std::size_t other) {
  return std::ranges::all_of(analysis.instances, [&](const Analysis::OfInstance& instance) {
    const std::vector<const Run*>& runs = instance.performances[one].runs;
    return !runs.empty() &&
           std::ranges::equal(runs, instance.performances[other].runs,
                              [](const Run* left, const Run* right) { return same_path(*left, *right); });
  });
}

std::optional<std::string> twin_caution(const Analysis& analysis, std::size_t contender) {
  const std::vector<Entry>& contenders = analysis.experiment.contenders;
  for (std::size_t earlier = 0; earlier < contender; ++earlier) {
    const std::string both = fmt::format(R"("{}" and "{}")", contenders[earlier].label, contenders[contender].label);
    if (have_same_settings(analysis.experiment, earlier, contender)) {
      return both + " have the same settings in force, so they are one contender twice.";
    }
    if (have_same_runs(analysis, earlier, contender)) {
      return both + " made the same run with every seed, so what sets them apart had no effect.";
    }
  }
  return std::nullopt;
}

std::optional<std::string> idle_caution(const Analysis& analysis, std::size_t contender) {
  std::size_t idle = 0;
  std::size_t runs = 0;
  std::vector<std::string> where;
  for (std::size_t i = 0; i < analysis.instances.size(); ++i) {
    const Performance& performance = analysis.instances[i].performances[contender];
    idle += performance.idle_runs;
    runs += performance.runs.size();
    if (performance.idle_runs > 0) where.push_back(analysis.experiment.instances[i].label);
  }
  if (idle == 0) return std::nullopt;
  return fmt::format(
      "\"{}\" finished no iteration in {} of {}{}. Such a result comes from the start, with any local search on it, "
      "and says nothing of the operators.",
      analysis.experiment.contenders[contender].label, idle, report::counted(runs, "run"),
      where.size() < analysis.instances.size() ? fmt::format(", on {}", fmt::join(where, " and ")) : "");
}

/// Only where another contender runs the same algorithm without those settings.
std::optional<std::string> side_effect_caution(const Experiment& experiment, std::size_t contender) {
  for (std::size_t instance = 0; instance < experiment.instances.size(); ++instance) {
    const Configuration& own = experiment.configuration(instance, contender);
    for (const auto& [name, flags] : own.set_by_operators) {
      const host::Options set = host::parse_spec(name + " " + flags).options;
      for (std::size_t other = 0; other < experiment.contenders.size(); ++other) {
        const Identity& settings = experiment.configuration(instance, other).settings;
        const auto differs = [&](const host::Option& option) {
          return value_in(settings, option.name) != value_in(own.settings, option.name);
        };
        if (!have_one_algorithm(experiment.contenders[contender], experiment.contenders[other])) continue;
        if (settings.empty() || std::ranges::none_of(set, differs)) continue;
        return fmt::format(
            "In \"{}\", the operator {} also set {}. So a difference is not the work of {} alone; to test that, give "
            "these flags to every contender.",
            experiment.contenders[contender].label, name, flags, name);
      }
    }
  }
  return std::nullopt;
}

}  // namespace

std::vector<Setting> settings_in_force(const Experiment& experiment) {
  std::set<std::string> names;
  for (const Configuration& configuration : experiment.configurations) {
    for (const auto& setting : configuration.settings) names.insert(setting.first);
  }
  names.erase("seed");  // of the trial that has found them
  std::vector<Setting> settings;
  for (const std::string& name : names) {
    Setting& setting = settings.emplace_back(Setting{name, {}});
    for (std::size_t i = 0; i < experiment.contenders.size(); ++i)
      setting.values.push_back(values_of(experiment, i, name));
  }
  return settings;
}

std::vector<Setting> setting_differences(const Experiment& experiment) {
  std::vector<Setting> settings = settings_in_force(experiment);
  std::erase_if(settings, [&](const Setting& setting) { return !differs_somewhere(experiment, setting.name); });
  return settings;
}

std::vector<std::string> fairness_cautions(const Analysis& analysis) {
  std::vector<std::string> lines;
  for (std::size_t i = 0; i < analysis.experiment.contenders.size(); ++i) {
    for (const auto& line :
         {idle_caution(analysis, i), side_effect_caution(analysis.experiment, i), twin_caution(analysis, i)}) {
      if (line) lines.push_back(*line);
    }
  }
  return lines;
}

}  // namespace metaopt::compare
