#include "compare/workers/setup_description.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <metaopt/fronts/hypervolume.hpp>

#include "base/clock.hpp"
#include "base/services.hpp"
#include "compare/experiment/experiment.hpp"
#include "host/run/session.hpp"
#include "host/settings/arguments.hpp"

namespace metaopt::compare {
namespace {

/// With the algorithms that a chooser would run.
Identity settings_of(const host::Session& session) {
  Identity all;
  for (const auto& [name, value] : session.description().config) {
    const std::string text = base::to_text(value);
    if (!text.empty() && name != "problem" && name != "algo") all[name] = text;
  }
  host::Options settings = session.settings();
  std::size_t stage = 0;
  for (const std::string& spec : host::take_all(settings, host::StageSpec::whole_option)) {
    all["algo of stage " + std::to_string(++stage)] = spec;
  }
  return all;
}

Identity without_typed(Identity settings, const host::Options& typed) {
  std::erase_if(settings, [&](const auto& setting) {
    return std::ranges::any_of(typed, [&](const host::Option& option) {
      return host::PrefixedName(option.name).bare == host::PrefixedName(setting.first).bare;
    });
  });
  return settings;
}

/// An algorithm may draw a setting from its seed. Other seeds show that, and are tried while it is quick.
void mark_drawn(Identity& settings, const host::Registry& registry, host::Options options,
                base::Clock::time_point start) {
  constexpr int last_seed = 5;
  constexpr double most_seconds = 0.1;
  for (int seed = 2; seed <= last_seed && base::seconds_since(start) < most_seconds; ++seed) {
    options.push_back({"seed", std::to_string(seed)});
    Identity other = settings_of(host::Session(registry, options));
    for (auto& [name, value] : settings) {
      if (name != "seed" && value != other[name]) value = "(drawn for each seed)";
    }
  }
}

void describe_front(const abi::Objectives& front, const host::FrontOptions& options, Json& json) {
  if (!fronts::is_measurable(front.objective_count, options.shown())) {
    throw InputError(
        fmt::format("fronts are compared by hypervolume, which takes too long for {} points of {} objectives; "
                    "{}make one objective with --weights",
                    options.shown(), front.objective_count,
                    fronts::is_measurable(front.objective_count, 100) ? "lower --front-size to 100, or " : ""));
  }
  json["maximizes"] = true;
  json["best_possible"] = json_number(infinity);
  for (const auto& objective : host::objectives_in(front))
    json["objectives"].push_back({objective.name, objective.maximizes});
  json["reference"] = host::with_signs(front, host::reference_costs(front, options));
}

}  // namespace

Json describe_setup(const host::Registry& registry, const host::Options& options) {
  Json json;
  {
    const host::Setup setup = host::Setup::from(registry, options);
    const abi::Problem& problem = *setup.problem;
    json["maximizes"] = problem.traits().maximizes;
    json["satisfaction"] = problem.traits().satisfaction;
    json["best_possible"] = json_number(problem.objective(problem.traits().least_cost));
    json["is_noisy"] = problem.traits().calls.noisy;
    json["genes"] = problem.encoding().length();
    json["read_as"] = host::describe_instance(problem);
    if (const abi::Objectives* front = abi::front_objectives(problem)) describe_front(*front, setup.run.front, json);
    json["has_flags"] = !setup.algorithm.flags.empty() || !setup.run.swaps.empty();
  }
  const base::Clock::time_point start = base::Clock::now();
  Identity settings;
  try {
    const host::Session session(registry, options);
    settings = settings_of(session);
    json["settings"] = host::spec_text({"", session.settings()});
    json["defaults"] = without_typed(settings, host::with_spec_opened(registry, options));
    for (const auto& [name, flags] : session.algorithm().set_by_operators()) json["set_by_operators"][name] = flags;
  } catch (const InputError& error) {
    json["unfit"] = error.what();
    return json;
  }
  try {
    mark_drawn(settings, registry, options, start);
  } catch (const InputError& error) {
    base::warn(error.what());  // the runs with such a seed will fail, each for itself
  }
  json["in_force"] = settings;
  return json;
}

}  // namespace metaopt::compare
