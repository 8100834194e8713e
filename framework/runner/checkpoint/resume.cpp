#include "runner/checkpoint/resume.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <metaopt/text_reader.hpp>

#include "host/configure/routing.hpp"
#include "host/plugins/loader.hpp"

namespace metaopt::runner {
namespace {

/// The saved setting that names a built-in which a user's component was hiding.
constexpr auto hidden_setting = "hidden";

bool has_changed(const Fingerprint& saved_file, const std::string& path) {
  const Fingerprint now = Fingerprint::of(saved_file.option, path);
  return now.size != saved_file.size || now.checksum != saved_file.checksum;
}

[[noreturn]] void refuse_change(const std::string& path, bool may_allow_changes) {
  throw detail::Refusal(
      detail::Refusal::Cause::other_answers, may_allow_changes ? "allow-changes" : "",
      fmt::format("the file {} has changed since the checkpoint was saved; undo that, or start a new run{}", path,
                  may_allow_changes ? ". If the saved answers still hold, go on with --allow-changes" : ""));
}

void set_option(host::Options& options, const host::Option& changed) {
  std::erase_if(options, [&](const host::Option& option) { return option.name == changed.name; });
  options.push_back(changed);
}

bool opens_as_saved(const host::Registry& registry, const host::Options& settings) {
  try {
    host::Setup::from(registry, settings, {});
    return true;
  } catch (const InputError&) {
    return false;
  }
}

/// Puts the changes into the saved settings, and returns the slots whose operators they name.
std::vector<std::string> apply_changes(const host::Registry& registry, host::Options& settings, host::Options changes,
                                       std::vector<std::string> others) {
  const auto refuse_unless_same = [&](const std::string& typed, const host::Option& change) {
    const std::string before = host::value_of(settings, change.name).value_or("");
    const std::string now = change.value.value_or("true");
    if (before == now || (parse_number<double>(now) && parse_number<double>(now) == parse_number<double>(before)))
      return;
    throw detail::Refusal(
        detail::Refusal::Cause::other_setting, typed,
        fmt::format("--{} cannot change in a resumed run; budgets, threads, operators and plugins can", typed));
  };
  std::ranges::move(host::host_flag_names({host::FlagRole::count_limit, host::FlagRole::adjustable}),
                    std::back_inserter(others));
  host::Options rest;
  std::vector<std::string> slots;
  for (const host::Option& change : host::canonical(std::move(changes))) {
    const std::optional<host::FlagRole> role = host::host_flag_role(change.name);
    if (role == host::FlagRole::schedule) {
      settings.push_back(change);
    } else if (role == host::FlagRole::count_limit || role == host::FlagRole::adjustable) {
      set_option(settings, change);
    } else if (change.name == "repair") {
      set_option(settings, change);
      slots.push_back(std::string(host::run_prefix) + change.name);
    } else if (role == host::FlagRole::path) {
      refuse_unless_same(change.name, change);
    } else {
      rest.push_back(change);
    }
  }

  const host::Component problem(
      *host::problem_listings(registry, *host::value_of(settings, "problem"), host::value_of(settings, "encoding"))
           .front());
  const host::Component algorithm(registry.require_fitting(abi::Algorithm::id, *host::value_of(settings, "algo"),
                                                           *host::value_of(settings, "encoding")));
  const host::RoutedOptions routed = host::route(registry, rest, &problem, &algorithm, others);
  const host::Options saved = settings;
  const auto apply = [&](const host::Options& options, const host::Component& owner, const std::string& prefix) {
    for (const auto& [name, value] : options) {
      const abi::ValueType type = owner.parameters.named(name)->type;
      if (type == abi::ValueType::portfolio) slots.push_back(name);
      const bool settles_reading = std::ranges::count(reading_options, name) > 0 && !opens_as_saved(registry, saved);
      if (type == abi::ValueType::portfolio || type == abi::ValueType::subsearch || type == abi::ValueType::file ||
          settles_reading) {
        set_option(settings, {prefix + name, value});
      } else {
        refuse_unless_same(name, {prefix + name, value});
      }
    }
  };
  apply(routed.problem, problem, host::problem_prefix);
  apply(routed.algorithm, algorithm, host::algorithm_prefix);
  return slots;
}

}  // namespace

host::Options input_files(const host::Session& session) {
  host::Options files = session.settings();
  std::erase_if(files, [&](const host::Option& option) {
    const host::PrefixedName name(option.name);
    if (name.owner == host::PrefixedName::Owner::either) return option.name != "init-file";
    const host::Component& owner = name.owner == host::PrefixedName::Owner::algorithm
                                       ? session.algorithm().component()
                                       : session.setup().problem.component();
    return owner.parameters.named(name.bare)->type != abi::ValueType::file;
  });
  return files;
}

Checkpoint saved_setup(const host::Session& session) {
  Checkpoint setup{session.settings(), {}, 0, {}};
  for (const auto& [option, file] : input_files(session)) {
    // The starting solution is no part of the instance, and may well be overwritten by the run's own --output.
    if (option != "init-file") setup.files.push_back(Fingerprint::of(option, *file));
  }
  for (const std::string& file : session.description().inner_files) setup.files.push_back(Fingerprint::of(file, file));
  for (const host::Listing& listing : session.setup().registry.all()) {
    if (listing.hides_built_in) setup.settings.push_back({hidden_setting, listing.identity()});
  }
  return setup;
}

void add_saved_plugins(host::Registry& registry, const Checkpoint& checkpoint) {
  host::Options settings = checkpoint.settings;
  for (const std::string& library : host::take_all(settings, "plugin")) {
    try {
      registry.add_unless_replaced(host::load_plugin(library), library);
    } catch (const InputError& error) {
      registry.note_missing(error.what());
    }
  }
  for (const std::string& identity : host::take_all(settings, hidden_setting)) registry.withhold(identity);
}

std::unique_ptr<host::Session> resume(const host::Registry& registry, Checkpoint checkpoint, host::Options changes,
                                      bool allows_changes, const std::vector<std::string>& others) {
  host::Options settings = checkpoint.settings;
  host::take_all(settings, "plugin");
  host::take_all(settings, hidden_setting);
  host::name_owners(settings, {});  // format 2 has run.NAME for the flags of a front
  const std::vector<std::string> pinned = apply_changes(registry, settings, std::move(changes), others);
  host::take_all(settings, "init-file");  // its genome is in the saved state
  std::size_t own_files = 0;
  std::string changed;
  for (const Fingerprint& file : checkpoint.files) {
    if (file.option.starts_with('/')) continue;
    ++own_files;
    const std::string path = host::value_of(settings, file.option).value_or("");
    const std::string flag = host::PrefixedName(file.option).bare;
    if (!std::filesystem::exists(path)) {
      throw InputError(fmt::format("the run's {} is gone; if it has moved, give its new place with --{}", path, flag));
    }
    if (has_changed(file, path)) changed = path;
  }
  auto session = std::make_unique<host::Session>(registry, settings);
  const bool is_expensive = session->problem().traits().calls.expensive;
  if (!changed.empty() && !(is_expensive && allows_changes)) refuse_change(changed, is_expensive);
  if (input_files(*session).size() > own_files) throw InputError("a resumed run cannot take a new input file");
  for (const Fingerprint& file : checkpoint.files) {
    if (session->description().inner_files.contains(file.option) && has_changed(file, file.option))
      refuse_change(file.option, false);
  }
  session->restore(checkpoint.state_reader(), std::move(checkpoint.journal), pinned);
  for (const host::CallRecord& record : session->calls().store().records()) {
    if (!changed.empty() && !session->problem().encoding().valid(record.genome.data()))
      throw InputError(fmt::format("some of the saved designs are outside the bounds that {} now gives", changed));
  }
  const std::uint64_t reached = session->progress().iterations;
  const std::vector<host::Swap>& swaps = session->setup().run.swaps;
  for (const host::Swap& swap :
       std::span(swaps).subspan(std::ranges::count(checkpoint.settings, "swap", &host::Option::name))) {
    if (swap.iteration >= reached) continue;
    throw InputError(fmt::format("--swap {}: the run is already at iteration {}; use --{} to change it now",
                                 swap.iteration, reached, swap.slot));
  }
  return session;
}

}  // namespace metaopt::runner
