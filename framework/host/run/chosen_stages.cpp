#include "host/run/chosen_stages.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <metaopt/abi/choosing.hpp>

#include "host/parallel/jobs.hpp"
#include "host/run/sequence.hpp"
#include "host/run/turns.hpp"
#include "host/settings/arguments.hpp"

namespace metaopt::host {
namespace {

struct StageList final : abi::Stages {
  explicit StageList(const Setup& of) : setup(of) {}

  void add(const char* spec) override { specs.push_back({spec, spec}); }

  void add_in_turns(const char* spec, double share) override {
    if (!std::isfinite(share) || share <= 0)
      throw PluginError(fmt::format("'{}' gave \"{}\" a share of {}", setup.algorithm.name(), spec, share));
    specs.push_back({spec, spec, share});
  }

  /// Only the algorithm's own `prepare` knows all that it cannot do.
  [[nodiscard]] bool can_run(const char* spec) const override {
    try {
      Signals signals;
      return make_stage(setup, signals, {spec, spec}, setup.run.given_budget(), 0) != nullptr;
    } catch (const InputError&) {
      return false;
    }
  }

  [[nodiscard]] bool has_budget() const override { return setup.run.has_budget(); }

  void use_islands(std::uint64_t count) override { islands = count; }

  [[nodiscard]] std::uint64_t usual_islands() const override {
    const abi::Problem::Traits& traits = setup.problem->traits();
    const bool goes_by_clock = setup.run.time_limit && setup.run.budget() == Budget();
    return goes_by_clock && !traits.makes_calls ? workers_for(*setup.problem, *setup.run.threads) * rank_count() : 1;
  }

  void add_islands(StageSpec& stage) const {
    const Spec spec = parse_spec(stage.whole);
    const Component algorithm(*setup.registry.require(abi::Algorithm::id, spec.name).front());
    const abi::Islands* own = algorithm.object->as<abi::Islands>();
    if (own == nullptr || !own->layout().walks || value_of(spec.options, "islands")) return;
    stage.brief = stage.whole += fmt::format(" --islands {}", islands);
  }

  const Setup& setup;
  std::uint64_t islands = 1;
  std::vector<StageSpec> specs = setup.saved_stages;
};

}  // namespace

std::unique_ptr<Engine> chosen_stages(const Setup& setup, Signals& signals, std::unique_ptr<SingleRun> chooser) {
  StageList list(setup);
  if (list.specs.empty()) chooser->algorithm().as<abi::Chooser>()->choose(list);
  for (StageSpec& stage : list.specs) {
    if (list.islands > 1) list.add_islands(stage);
  }
  if (list.specs.empty()) throw PluginError(fmt::format("'{}' chose no algorithm", setup.algorithm.name()));
  if (std::ranges::none_of(list.specs, &StageSpec::takes_turns))
    return std::make_unique<Sequence>(setup, signals, std::move(chooser), list.specs);
  if (std::ranges::all_of(list.specs, &StageSpec::takes_turns))
    return std::make_unique<Turns>(setup, signals, std::move(chooser), list.specs);
  throw PluginError(fmt::format("'{}' has used both add and add_in_turns", setup.algorithm.name()));
}

}  // namespace metaopt::host
