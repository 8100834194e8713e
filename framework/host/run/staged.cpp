#include "host/run/staged.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <metaopt/abi/choosing.hpp>

#include "host/run/sequence.hpp"
#include "host/run/turns.hpp"
#include "host/settings/arguments.hpp"

namespace metaopt::host {
namespace {

std::unique_ptr<SingleRun> make_stage(const Setup& setup, Signals& signals, const StageSpec& stage,
                                      std::optional<Budget> budget, std::size_t index) {
  const AlgorithmSpec spec = AlgorithmSpec::parse(setup.registry, stage.whole, setup.problem->encoding().name());
  auto run = std::make_unique<SingleRun>(setup, signals, spec, budget ? budget : spec.budget, index);
  const ConfiguredAlgorithm& algorithm = run->algorithm();
  if (algorithm.as<abi::Chooser>() == nullptr && !algorithm->plan().ignores_target && algorithm.islands().islands == 1)
    return run;
  throw InputError(fmt::format("'{}' cannot run \"{}\" as one of its stages; give that to --algo",
                               setup.algorithm.name(), stage.brief));
}

struct StageList final : abi::Stages {
  explicit StageList(const Setup& of) : setup(of) {}

  void add(const char* spec) override { specs.push_back({spec, spec}); }

  void add_in_turns(const char* spec, double share) override {
    if (!(share > 0 && share < infinity))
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

std::unique_ptr<Engine> Staged::make(const Setup& setup, Signals& signals, std::unique_ptr<SingleRun> chooser) {
  StageList list(setup);
  if (list.specs.empty()) chooser->algorithm().as<abi::Chooser>()->choose(list);
  if (list.specs.empty()) throw PluginError(fmt::format("'{}' chose no algorithm", setup.algorithm.name()));
  if (std::ranges::none_of(list.specs, &StageSpec::takes_turns))
    return std::make_unique<Sequence>(setup, signals, std::move(chooser), list.specs);
  if (std::ranges::all_of(list.specs, &StageSpec::takes_turns))
    return std::make_unique<Turns>(setup, signals, std::move(chooser), list.specs);
  throw PluginError(fmt::format("'{}' has used both add and add_in_turns", setup.algorithm.name()));
}

Staged::Staged(const Setup& setup, Signals& signals, std::unique_ptr<SingleRun> chooser)
    : Engine(std::move(chooser)),
      setup_(setup),
      signals_(signals),
      chooser_(std::move(std::exchange(runs_, {}).front())) {}

const SingleRun& Staged::add_stage(StageSpec spec, std::optional<Budget> budget) {
  const SingleRun& stage = *runs_.emplace_back(make_stage(setup_, signals_, spec, budget, specs_.size()));
  spec.whole = stage.algorithm().spec_text();
  specs_.push_back(std::move(spec));
  return stage;
}

bool Staged::is_settled() const {
  const std::optional<Stop> stop = run(current_).finished();
  return stop == Stop::solved || stop == Stop::exhausted || stop == Stop::target;
}

std::optional<Stop> Staged::spent_whole() const {
  const abi::Ledger sum = totals();
  if (sum.evaluations >= whole_.evaluations) return Stop::evaluations;
  if (sum.iterations >= whole_.iterations) return Stop::iterations;
  return std::nullopt;
}

std::string Staged::without_count_limits(const std::string& spec) {
  Spec parsed = parse_spec(spec);
  parsed.options = canonical(std::move(parsed.options));
  take_count_limits(parsed.options);
  return spec_text(parsed);
}

/// Of two figures with one name, the later stage's.
base::Record Staged::figures() const {
  base::Record all;
  for (const auto& stage : begun()) {
    for (const base::Field& figure : stage->figures()) {
      std::erase_if(all, [&](const base::Field& earlier) { return earlier.name == figure.name; });
      all.push_back(figure);
    }
  }
  return all;
}

void Staged::swap(const std::string& /*slot*/, const std::string& /*operators*/) {
  throw InputError(fmt::format("'{}' chooses its operators itself; to swap them, name an algorithm with --algo",
                               setup_.algorithm.name()));
}

void Staged::archive(base::SectionArchive& archive) {
  archive.fields("stage", current_);
  if (current_ >= runs_.size()) throw InputError("the saved run is at a stage that it does not have");
  Engine::archive(archive);
  limit(whole_);
}

}  // namespace metaopt::host
