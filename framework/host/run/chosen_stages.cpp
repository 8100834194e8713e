#include "host/run/chosen_stages.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <metaopt/abi/choosing.hpp>

#include "host/run/sequence.hpp"
#include "host/run/turns.hpp"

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

  const Setup& setup;
  std::vector<StageSpec> specs = setup.saved_stages;
};

}  // namespace

std::unique_ptr<Engine> chosen_stages(const Setup& setup, Signals& signals, std::unique_ptr<SingleRun> chooser) {
  StageList list(setup);
  if (list.specs.empty()) chooser->algorithm().as<abi::Chooser>()->choose(list);
  if (list.specs.empty()) throw PluginError(fmt::format("'{}' chose no algorithm", setup.algorithm.name()));
  if (std::ranges::none_of(list.specs, &StageSpec::takes_turns))
    return std::make_unique<Sequence>(setup, signals, std::move(chooser), list.specs);
  if (std::ranges::all_of(list.specs, &StageSpec::takes_turns))
    return std::make_unique<Turns>(setup, signals, std::move(chooser), list.specs);
  throw PluginError(fmt::format("'{}' has used both add and add_in_turns", setup.algorithm.name()));
}

}  // namespace metaopt::host
