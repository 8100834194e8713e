#include "compare/workers/inspection.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <metaopt/text_reader.hpp>

namespace metaopt::compare {
namespace {

Facts facts_in(const Json& finding) {
  const double best = number_in(finding.at("best_possible"));
  Facts facts{
      finding.at("maximizes"), finding.at("satisfaction"), std::isfinite(best) ? std::optional(best) : std::nullopt,
      finding.at("genes"),     finding.at("read_as"),      finding.at("is_noisy")};
  for (const Json& objective : finding.value("objectives", Json()))
    facts.objectives.push_back({objective.at(0), objective.at(1)});
  facts.reference = finding.value("reference", std::vector<double>());
  return facts;
}

/// Notes the user's components that the settings name, so that a rebuilt one makes another experiment.
void note_plugins(Experiment& experiment, const host::Registry& registry, const std::vector<Json>& findings) {
  std::set<std::string> words(experiment.problems.begin(), experiment.problems.end());
  for (const Entry& contender : experiment.contenders) words.insert(contender.identity.at("algo"));
  std::string settings = experiment.is_tuning ? experiment.shared.identity.at("algo") : "";
  for (const Json& finding : findings) settings += fmt::format(" {}", finding.value("settings", ""));
  TextReader reader(settings, "", ",:|\"\\");
  for (std::string_view word = reader.word(); !word.empty(); word = reader.word()) words.emplace(word);
  for (const host::Listing& listing : registry.all()) {
    if (listing.built_in || !words.contains(listing.name())) continue;
    const std::string version = listing.made              ? listing.made->version
                                : listing.library.empty() ? ""
                                                          : content_identity(listing.library);
    if (!version.empty()) experiment.plugins[listing.kind() + " " + listing.name()] = version;
  }
}

}  // namespace

void inspect(Experiment& experiment, const host::Registry& registry, JobRunner& runner) {
  const std::size_t contenders = experiment.contenders.size();
  std::vector<Json> findings(experiment.instances.size() * contenders);
  runner.run({"checks", findings.size(),
              [&](std::size_t index) {
                return Job{Job::Task::inspect,
                           experiment.options_of(index / contenders, experiment.contenders[index % contenders], 1)};
              },
              [&](std::size_t index, const Answer& answer) { findings[index] = answer.json(); }});
  if (runner.interrupted()) return;

  experiment.facts.resize(experiment.instances.size());
  std::vector<std::size_t> misfits(contenders);
  for (std::size_t index = 0; index < findings.size(); ++index) {
    const Json& finding = findings[index];
    if (finding.value("refused", false)) throw InputError(finding.value("error", ""));
    if (finding.contains("genes")) experiment.facts[index / contenders] = facts_in(finding);
    experiment.configurations.push_back({finding.value("in_force", Identity()), finding.value("defaults", Identity()),
                                         finding.value("set_by_operators", Identity())});
    if (finding.contains("unfit")) ++misfits[index % contenders];
  }
  const bool none_can_run = std::ranges::min(misfits) == experiment.instances.size();
  for (std::size_t contender = 0; contender < contenders; ++contender) {
    const Json& finding = findings[contender];
    if (misfits[contender] < experiment.instances.size() || !(none_can_run || finding.value("has_flags", false)))
      continue;
    throw InputError(
        fmt::format("--algo \"{}\": {}", experiment.contenders[contender].label, finding.value("unfit", "")));
  }
  note_plugins(experiment, registry, findings);
}

void probe(Experiment& experiment, const Json& stored, JobRunner& runner) {
  // The contender decides the encoding, so it must be the same one in whichever order they are given.
  const Entry& contender = *std::ranges::min_element(experiment.contenders, {}, &Entry::identity);
  const auto key_of = [&](std::size_t instance) { return dumped(experiment.instances[instance].identity); };
  const auto job = [&](std::size_t instance) {
    const bool is_stored = stored.contains(key_of(instance));
    return Job{Job::Task::probe, experiment.options_of(instance, contender, 1),
               is_stored ? dumped(stored.at(key_of(instance))) : ""};
  };
  std::vector<Json> findings(experiment.instances.size(), Json::object());
  runner.run({"checks", findings.size(), job,
              [&](std::size_t instance, const Answer& answer) { findings[instance] = answer.json(); }});

  experiment.probes = stored;
  for (std::size_t instance = 0; instance < findings.size(); ++instance) {
    const Json& finding = findings[instance];
    if (!finding.value("probes", Json()).empty()) experiment.probes[key_of(instance)] = finding.at("probes");
    if (!stored.contains(key_of(instance)) || finding.value("passes", false)) continue;
    experiment.change =
        fmt::format("the problem no longer scores {} as it did{}", experiment.instances[instance].label,
                    finding.contains("error") ? " (" + finding.value("error", "") + ")"
                                              : ", so its function, program, constraints or data have changed");
  }
}

}  // namespace metaopt::compare
