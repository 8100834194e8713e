#include "host/checkpoint/resume.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <metaopt/text_reader.hpp>

#include "host/checkpoint/checkpointer.hpp"
#include "host/configure/routing.hpp"
#include "host/plugins/loader.hpp"

namespace metaopt::host {
namespace {

void require_unchanged(const Fingerprint& saved_file, const std::string& what, const std::string& path) {
  const Fingerprint now = Fingerprint::of(saved_file.option, path);
  if (now.size == saved_file.size && now.checksum == saved_file.checksum) return;
  throw InputError(fmt::format("the {} {} has changed since the checkpoint was saved", what, path));
}

void set_option(Options& options, const Option& changed) {
  std::erase_if(options, [&](const Option& option) { return option.name == changed.name; });
  options.push_back(changed);
}

/// Puts the changes into the saved settings, and returns the slots whose operators they name.
std::vector<std::string> apply_changes(const Registry& registry, Options& settings, Options changes,
                                       std::vector<std::string> others) {
  const auto refuse_unless_same = [&](const std::string& typed, const Option& change) {
    const std::string before = value_of(settings, change.name).value_or("");
    const std::string now = change.value.value_or("true");
    if (before == now || (parse_number<double>(now) && parse_number<double>(now) == parse_number<double>(before)))
      return;
    throw InputError(
        fmt::format("--{} cannot change in a resumed run; budgets, threads, operators and plugins can", typed));
  };
  std::ranges::move(host_flag_names({FlagRole::count_limit, FlagRole::adjustable}), std::back_inserter(others));
  Options rest;
  for (const Option& change : canonical(std::move(changes))) {
    const std::optional<FlagRole> role = host_flag_role(change.name);
    if (role == FlagRole::schedule) {
      settings.push_back(change);
    } else if (role == FlagRole::count_limit || role == FlagRole::adjustable) {
      set_option(settings, change);
    } else if (role == FlagRole::path) {
      refuse_unless_same(change.name, change);
    } else {
      rest.push_back(change);
    }
  }

  const Component problem(
      *problem_listings(registry, *value_of(settings, "problem"), value_of(settings, "encoding")).front());
  const Component algorithm(
      registry.require_fitting(abi::Algorithm::id, *value_of(settings, "algo"), *value_of(settings, "encoding")));
  for (const auto& [name, value] : take_front_flags(rest, {&problem.parameters, &algorithm.parameters})) {
    const Option change{std::string(run_prefix) + name, value};
    name == "weights" || name == "limits" ? refuse_unless_same(name, change) : set_option(settings, change);
  }
  const RoutedOptions routed = route(registry, rest, &problem, &algorithm, others);
  std::vector<std::string> slots;
  const auto apply = [&](const Options& options, const Component& owner, const std::string& prefix) {
    for (const auto& [name, value] : options) {
      const abi::ValueType type = owner.parameters.find(name)->type;
      if (type == abi::ValueType::portfolio) slots.push_back(name);
      if (type == abi::ValueType::portfolio || type == abi::ValueType::subsearch || type == abi::ValueType::file) {
        set_option(settings, {prefix + name, value});
      } else {
        refuse_unless_same(name, {prefix + name, value});
      }
    }
  };
  apply(routed.problem, problem, problem_prefix);
  apply(routed.algorithm, algorithm, algorithm_prefix);
  return slots;
}

}  // namespace

void add_saved_plugins(Registry& registry, const Checkpoint& checkpoint) {
  Options settings = checkpoint.settings;
  for (const std::string& library : take_all(settings, "plugin")) {
    try {
      registry.add_unless_replaced(load_plugin(library), library);
    } catch (const InputError& error) {
      registry.note_missing(error.what());
    }
  }
  for (const std::string& identity : take_all(settings, hidden_setting)) registry.withhold(identity);
}

std::unique_ptr<Session> resume(const Registry& registry, const Checkpoint& checkpoint, Options changes,
                                const std::vector<std::string>& others) {
  Options settings = checkpoint.settings;
  take_all(settings, "plugin");
  take_all(settings, hidden_setting);
  const std::vector<std::string> pinned = apply_changes(registry, settings, std::move(changes), others);
  take_all(settings, "init-file");  // its genome is in the saved state
  std::size_t own_files = 0;
  for (const Fingerprint& file : checkpoint.files) {
    if (file.option.starts_with('/')) continue;
    ++own_files;
    const std::string path = value_of(settings, file.option).value_or("");
    const std::string flag = PrefixedName(file.option).bare;
    if (!std::filesystem::exists(path)) {
      throw InputError(fmt::format("the run's {} is gone; if it has moved, give its new place with --{}", path, flag));
    }
    require_unchanged(file, flag, path);
  }
  auto session = std::make_unique<Session>(registry, settings);
  if (input_files(*session).size() > own_files) throw InputError("a resumed run cannot take a new input file");
  for (const Fingerprint& file : checkpoint.files) {
    if (session->inner_files().contains(file.option)) require_unchanged(file, "file", file.option);
  }
  session->restore(checkpoint.state_reader(), pinned);
  // As in a save, failures count only once some call has succeeded.
  if (session->recorder().counts().calls > 0 || !std::ranges::all_of(checkpoint.journal, &CallRecord::failed)) {
    for (const CallRecord& record : checkpoint.journal) session->recorder().restore(record);
  }
  if (!session->agrees_with_saved_best()) {
    throw InputError(
        "the problem does not give the saved best its saved score: it has changed since the checkpoint, or its "
        "objective does not repeat");
  }
  const std::uint64_t reached = session->progress().iterations;
  const std::vector<Swap>& swaps = session->setup().run.swaps;
  for (const Swap& swap : std::span(swaps).subspan(std::ranges::count(checkpoint.settings, "swap", &Option::name))) {
    if (swap.iteration >= reached) continue;
    throw InputError(fmt::format("--swap {}: the run is already at iteration {}; use --{} to change it now",
                                 swap.iteration, reached, swap.slot));
  }
  return session;
}

}  // namespace metaopt::host
