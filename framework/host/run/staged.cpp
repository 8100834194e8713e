#include "host/run/staged.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <metaopt/abi/choosing.hpp>

#include "host/run/with_islands.hpp"
#include "host/settings/arguments.hpp"

namespace metaopt::host {

std::unique_ptr<Engine> make_stage(const Setup& setup, Signals& signals, const StageSpec& stage,
                                   std::optional<Budget> budget, std::size_t index) {
  const AlgorithmSpec spec = AlgorithmSpec::parse(setup.registry, stage.whole, setup.problem->encoding().name());
  auto run = std::make_unique<SingleRun>(setup, signals, spec, budget ? budget : spec.budget, index);
  const ConfiguredAlgorithm& algorithm = run->algorithm();
  if (algorithm.as<abi::Chooser>() == nullptr && !algorithm->plan().ignores_target &&
      (algorithm.islands().islands == 1 || algorithm.islands().walks))
    return with_islands(setup, signals, std::move(run), spec, budget ? budget : spec.budget);
  throw InputError(fmt::format("'{}' cannot run \"{}\" as one of its stages; give that to --algo",
                               setup.algorithm.name(), stage.brief));
}

Staged::Staged(const Setup& setup, Signals& signals, std::unique_ptr<SingleRun> chooser)
    : Engine(std::move(chooser)),
      setup_(setup),
      signals_(signals),
      chooser_(std::move(std::exchange(runs_, {}).front())) {}

const Engine& Staged::add_stage(StageSpec spec, std::optional<Budget> budget) {
  const Engine& stage = *stages_.emplace_back(make_stage(setup_, signals_, spec, budget, specs_.size()));
  runs_.insert(runs_.end(), stage.runs().begin(), stage.runs().end());
  spec.whole = stage.named().algorithm().spec_text();
  specs_.push_back(std::move(spec));
  return stage;
}

Engine::Runs Staged::begun() const {
  std::size_t count = 0;
  for (const auto& stage : std::span(stages_).first(stages_begun())) count += stage->runs().size();
  return runs().first(count);
}

void Staged::hand_on_best() {
  const SingleRun& leader = run(leading());
  if (leader.ledger.has_best == 0) return;
  for (const auto& island : at_work().runs()) island->hear_of(leader.best, leader.ledger.best);
}

void Staged::listen(Listener* listener, bool trace_events) {
  listener_ = listener;
  for (const auto& stage : stages_) stage->run(0).listen(listener, trace_events);
  announce();
}

void Staged::announce() const {
  if (listener_ == nullptr) return;
  listener_->on_stage(
      {current_, stages_.size(), without_count_limits(specs_[current_].brief), at_work().run(0).ledger, totals()});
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
  for (const auto& stage : std::span(stages_).first(stages_begun())) {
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
  if (current_ >= stages_.size()) throw InputError("the saved run is at a stage that it does not have");
  for (const auto& stage : std::span(stages_).first(stages_begun())) stage->archive(archive);
  limit(whole_);
}

}  // namespace metaopt::host
