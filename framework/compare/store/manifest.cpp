#include "compare/store/manifest.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <fstream>
#include <metaopt/text_reader.hpp>

#include "base/files.hpp"
#include "base/services.hpp"
#include "compare/json.hpp"
#include "runner/checkpoint/resume.hpp"

namespace metaopt::compare {
namespace {

constexpr std::uint64_t manifest_format = 1;

const char* manifest_kind(bool is_tuning) { return is_tuning ? "metaopt tuning" : "metaopt experiment"; }

/// How the stored experiment differs from the one that is asked for.
struct Difference : std::runtime_error {
  explicit Difference(const std::string& text, std::string name = "") : runtime_error(text), setting(std::move(name)) {}

  std::string setting;
};

void require_same(const Identity& stored, const Identity& wanted, const std::string& prefix) {
  const auto shown = [](const Identity& identity, const std::string& name) {
    return identity.contains(name) ? identity.at(name) : "not given";
  };
  for (const Identity* identity : {&stored, &wanted}) {
    for (const auto& [name, value] : *identity) {
      if (shown(stored, name) == shown(wanted, name)) continue;
      throw Difference(fmt::format("{}{} was {} and is now {}", prefix, name, shown(stored, name), shown(wanted, name)),
                       name);
    }
  }
}

Json entries_json(const std::vector<Entry>& entries) {
  Json json = Json::object();
  for (const Entry& entry : entries) json[entry.label] = entry.identity;
  return json;
}

/// The entries may be in another order, and be spelled or named in another way.
void adopt_labels(const Json& json, std::vector<Entry>& entries, const char* what) {
  auto stored = json.get<std::map<std::string, Identity>>();
  std::vector<Entry*> renamed;
  for (Entry& entry : entries) {
    const auto same = stored.find(entry.label);
    if (same == stored.end()) {
      renamed.push_back(&entry);
      continue;
    }
    require_same(same->second, entry.identity, fmt::format("for the {} {}, --", what, entry.label));
    stored.erase(same);
  }
  for (Entry* entry : renamed) {
    const auto same = std::ranges::find_if(stored, [&](const auto& other) { return other.second == entry->identity; });
    if (same == stored.end()) throw Difference(fmt::format("it has no {} {}", what, excerpt(entry->label)));
    entry->label = same->first;
    stored.erase(same);
  }
  if (!stored.empty()) throw Difference(fmt::format("it also has the {} {}", what, excerpt(stored.begin()->first)));
}

void require_same_code(const std::string& path, const Json& json, Experiment& experiment) {
  std::string change = experiment.change;
  try {
    // For another ABI, every plugin has had to be rebuilt.
    experiment.has_unchecked_plugins = json.value("abi", 1U) != abi::version && !json.at("plugins").empty();
    if (json.value("abi", 1U) == abi::version)
      require_same(json.at("plugins"), experiment.plugins, "the library of the ");
  } catch (const Difference& difference) {
    change = difference.what();
  }
  if (change.empty() || experiment.allows_changes) return;
  throw detail::Refusal(
      detail::Refusal::Cause::other_answers, "allow-changes",
      fmt::format("{} is of another experiment: {}; choose another --out, or if the stored runs still hold, "
                  "go on with --allow-changes",
                  path, change));
}

}  // namespace

Json stored_probes(const std::string& path) {
  const Json json = Json::parse(std::ifstream(path), nullptr, false);
  return json.is_object() && json.value("probes", Json()).is_object() ? json.at("probes") : Json::object();
}

Json defaults_json(const Experiment& experiment) {
  Json json = Json::object();
  auto configuration = experiment.configurations.begin();
  for (const Entry& instance : experiment.instances) {
    for (const Entry& contender : experiment.contenders)
      json[instance.label][contender.label] = configuration++->defaults;
  }
  return json;
}

void warn_of_other_defaults(const Json& stored, const Experiment& experiment) {
  constexpr auto consequence =
      "so the new runs may not be comparable with them; for a clean comparison, choose another --out";
  if (stored.is_null()) {
    base::warn(
        fmt::format("the stored runs were made by an older metaopt, whose defaults were others, {}", consequence));
    return;
  }
  auto configuration = experiment.configurations.begin();
  try {
    for (const Entry& instance : experiment.instances) {
      for (const Entry& contender : experiment.contenders) {
        const Identity before = stored.value(instance.label, Json::object()).value(contender.label, Identity());
        require_same(before, configuration++->defaults, fmt::format("for {}, --", contender.label));
      }
    }
  } catch (const Difference& difference) {
    base::warn(fmt::format("the stored runs were made under other defaults ({}), {}", difference.what(), consequence));
  }
}

void write_manifest(const std::string& path, const Experiment& experiment, const Json& defaults) {
  Json json;
  json["kind"] = manifest_kind(experiment.is_tuning);
  json["format"] = manifest_format;
  json["metaopt"] = METAOPT_VERSION;
  json["abi"] = abi::version;
  json["seed"] = experiment.seed;
  json["runs"] = experiment.runs;
  json["settings"] = experiment.shared.identity;
  json["instances"] = entries_json(experiment.instances);
  json["contenders"] = entries_json(experiment.contenders);
  json["plugins"] = experiment.plugins;
  json["probes"] = experiment.probes;
  if (!defaults.is_null()) json["defaults"] = defaults;
  base::write_file(path, [&](std::FILE* file) { base::put(file, dumped(json, 2) + "\n"); });
}

Json adopt_manifest(const std::string& path, Experiment& experiment, std::optional<std::uint64_t> wanted_seed) {
  try {
    const Json json = Json::parse(read_text_file(path));
    if (json.value("kind", "") != manifest_kind(experiment.is_tuning))
      throw InputError(
          fmt::format("{} was not written by `metaopt {}`; choose another --out", path, experiment.command()));
    if (const std::uint64_t format = json.at("format"); format > manifest_format) {
      throw InputError(fmt::format("{} has format version {}, newer than this metaopt's {}; use a newer metaopt", path,
                                   format, manifest_format));
    }
    Identity settings = experiment.shared.identity;
    for (const char* option : runner::reading_options) {
      if (experiment.allows_changes && !json.at("settings").contains(option)) settings.erase(option);
    }
    require_same(json.at("settings"), settings, "--");
    adopt_labels(json.at("instances"), experiment.instances, "instance");
    adopt_labels(json.at("contenders"), experiment.contenders, "contender");
    json.at("seed").get_to(experiment.seed);
    json.at("runs").get_to(experiment.runs);
    if (wanted_seed.value_or(experiment.seed) != experiment.seed) {
      throw Difference(fmt::format("--seed was {} and is now {}", experiment.seed, *wanted_seed));
    }
    require_same_code(path, json, experiment);
    if (const std::string version = json.at("metaopt"); version != METAOPT_VERSION) {
      base::warn(fmt::format("the stored runs were made by metaopt {}, whose algorithms may differ", version));
    }
    if (!json.contains("defaults")) return nullptr;
    return json.at("defaults").get<std::map<std::string, std::map<std::string, Identity>>>();
  } catch (const Difference& difference) {
    throw detail::Refusal(
        detail::Refusal::Cause::other_setting, difference.setting,
        fmt::format("{} is of another experiment: {}; choose another --out", path, difference.what()));
  } catch (const Json::exception& error) {
    throw InputError(fmt::format("{} is damaged or not metaopt's: {}", path, error.what()));
  }
}

}  // namespace metaopt::compare
