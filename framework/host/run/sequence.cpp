#include "host/run/sequence.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <metaopt/abi/choosing.hpp>

#include "host/configure/routing.hpp"
#include "host/settings/arguments.hpp"

namespace metaopt::host {
namespace {

std::uint64_t left_of(std::uint64_t limit, std::uint64_t used) {
  return limit == unlimited ? unlimited : limit - std::min(limit, used);
}

std::string without_count_limits(const std::string& text) {
  Spec spec = parse_spec(text);
  spec.options = canonical(std::move(spec.options));
  take_count_limits(spec.options);
  return spec_text(spec);
}

struct StageList final : abi::Stages {
  explicit StageList(const Setup& of) : setup(of) {}

  void add(const char* spec) override { specs.push_back({spec, spec}); }

  [[nodiscard]] bool can_run(const char* spec) const override {
    try {
      Signals signals;
      const Sequence trial(setup, signals, {{spec, spec}});
      return true;
    } catch (const InputError&) {
      return false;
    }
  }

  [[nodiscard]] bool has_budget() const override { return setup.run.has_budget(); }

  const Setup& setup;
  std::vector<StageSpec> specs;
};

}  // namespace

std::vector<StageSpec> stages_of(const Setup& setup, const SingleRun& run) {
  const abi::Chooser* chooser = run.algorithm().object().as<abi::Chooser>();
  if (chooser == nullptr) return {};
  if (!setup.saved_stages.empty()) return setup.saved_stages;
  StageList list(setup);
  chooser->choose(list);
  if (list.specs.empty()) throw PluginError(fmt::format("'{}' chose no algorithm", setup.algorithm.name()));
  return list.specs;
}

Sequence::Stage::Stage(Setup own, Signals& signals, std::uint64_t index)
    : setup(std::move(own)), run(setup, signals, *setup.run.threads, index), budget(run.budget_in_force()) {}

Sequence::Sequence(const Setup& setup, Signals& signals, const std::vector<StageSpec>& specs)
    : setup_(setup), signals_(signals) {
  for (const StageSpec& spec : specs) add_stage(spec, &spec == &specs.back());
  limit_current();
}

void Sequence::add_stage(const StageSpec& spec, bool is_last) {
  Spec parsed = parse_spec(spec.whole);
  const Listing& listing =
      setup_.registry.require_fitting(abi::Algorithm::id, parsed.name, setup_.problem->encoding().name());
  Options options = canonical(std::move(parsed.options));
  const Options limits = take_count_limits(options);
  const Component declared(listing);

  RunOptions run = setup_.run;
  const bool takes_the_rest = is_last && run.has_budget();
  if (!takes_the_rest) {
    run.time_limit.reset();
    run.reserved_evaluations = 0;
    run.max_evaluations = run.max_iterations = run.stall = std::nullopt;
    Options unread = limits;
    run.take_from(unread);
  }
  for (std::size_t earlier = 0; takes_the_rest && run.max_evaluations && earlier < stages_.size(); ++earlier) {
    *run.max_evaluations -= std::min(run.budget().evaluations - 1, stages_[earlier]->budget.evaluations);
  }
  Setup own{setup_.registry,
            std::move(run),
            setup_.problem,
            listing,
            route(setup_.registry, options, nullptr, &declared, {}).algorithm,
            stages_.empty() ? setup_.initial : std::vector<Genome>()};
  Stage& stage = *stages_.emplace_back(std::make_unique<Stage>(std::move(own), signals_, stages_.size()));
  if (takes_the_rest) stage.budget = {};

  const ConfiguredAlgorithm& algorithm = stage.run.algorithm();
  const abi::Islands* islands = algorithm.object().as<abi::Islands>();
  if (algorithm.object().as<abi::Chooser>() != nullptr || algorithm->plan().ignores_target ||
      (islands != nullptr && islands->layout().islands > 1)) {
    throw InputError(fmt::format("'{}' cannot run \"{}\" as one of its stages; give that to --algo",
                                 setup_.algorithm.name(), spec.brief));
  }
  stage.spec = {spec.brief, algorithm.spec_text(limits)};
}

std::vector<StageSpec> Sequence::specs() const {
  std::vector<StageSpec> all(stages_.size());
  std::ranges::transform(stages_, all.begin(), [](const auto& stage) { return stage->spec; });
  return all;
}

Budget Sequence::budget() const {
  if (setup_.run.has_budget()) return setup_.run.budget();
  Budget sum = stages_.back()->budget;
  sum.evaluations = 0;
  for (const auto& stage : stages_) sum.evaluations += std::min(stage->budget.evaluations, unlimited - sum.evaluations);
  return sum;
}

Paths Sequence::inner_files() const {
  Paths paths;
  for (const auto& stage : stages_) {
    paths.merge(stage->run.algorithm().component().files());
    paths.merge(stage->run.algorithm().inner_files());
  }
  return paths;
}

void Sequence::share_with_ranks(const Options& settings) {
  for (const auto& stage : stages_) stage->run.share_with_ranks(settings);
}

void Sequence::keep_resumable() {
  for (const auto& stage : stages_) stage->run.keep_resumable();
}

void Sequence::advance(std::uint64_t until) {
  do {
    if (current().finished()) {
      if (finished() || signals_.stop) return;
      if (totals().has_best != 0) stages_[current_ + 1]->run.start_from(best_genome());
      ++current_;
      limit_current();
    }
    current().advance(left_of(until, spent_before(current_).iterations));
  } while (current().finished() && totals().iterations < until && !signals_.pause);
}

void Sequence::limit_current() {
  const Budget whole = setup_.run.budget();
  const Budget& own = stages_[current_]->budget;
  const abi::Ledger spent = spent_before(current_);
  current().limit({std::min(own.evaluations, left_of(whole.evaluations, spent.evaluations)),
                   std::min(own.iterations, left_of(whole.iterations, spent.iterations)),
                   std::min(own.stall, whole.stall)});
}

std::optional<Stop> Sequence::finished() const {
  const std::optional<Stop> stop = current().finished();
  const bool settles_it = stop == Stop::solved || stop == Stop::exhausted || stop == Stop::target;
  if (!stop || settles_it || current_ + 1 == stages_.size()) return stop;
  const abi::Ledger sum = totals();
  if (sum.evaluations >= setup_.run.budget().evaluations) return Stop::evaluations;
  if (sum.iterations >= setup_.run.budget().iterations) return Stop::iterations;
  return std::nullopt;
}

abi::Ledger Sequence::spent_before(std::size_t stage) const {
  abi::Ledger sum;
  for (std::size_t earlier = 0; earlier < stage; ++earlier) {
    sum.evaluations += stages_[earlier]->run.totals().evaluations;
    sum.iterations += stages_[earlier]->run.totals().iterations;
  }
  return sum;
}

std::size_t Sequence::leading() const {
  std::size_t leader = 0;
  for (std::size_t stage = 1; stage <= current_; ++stage) {
    const abi::Ledger best = stages_[leader]->run.totals();
    const abi::Ledger own = stages_[stage]->run.totals();
    if (own.has_best != 0 && (best.has_best == 0 || own.best < best.best)) leader = stage;
  }
  return leader;
}

abi::Ledger Sequence::totals() const {
  const std::size_t leader = leading();
  abi::Ledger sum = stages_[leader]->run.totals();
  const std::uint64_t found_at = spent_before(leader).iterations + sum.iterations - sum.stalled;
  const abi::Ledger spent = spent_before(current_ + 1);
  sum.evaluations = spent.evaluations;
  sum.iterations = spent.iterations;
  sum.stalled = sum.iterations - found_at;
  if (abi::front_objectives(*setup_.problem) != nullptr) sum.stalled = current().totals().stalled;
  sum.ending = current().totals().ending;
  return sum;
}

void Sequence::add_to_front(Front& front, bool has_ended) const {
  for (const auto& stage : stages_) stage->run.add_to_front(front, has_ended);
}

/// Of two figures with one name, the later stage's.
base::Record Sequence::figures() const {
  base::Record all;
  for (const auto& stage : stages_) {
    for (const base::Field& figure : stage->run.figures()) {
      std::erase_if(all, [&](const base::Field& earlier) { return earlier.name == figure.name; });
      all.push_back(figure);
    }
  }
  return all;
}

std::vector<OperatorUse> Sequence::uses() const {
  std::vector<OperatorUse> table;
  for (std::size_t stage = 0; stage <= current_; ++stage) {
    for (const OperatorUse& use : stages_[stage]->run.uses()) add_use(table, use);
  }
  return table;
}

std::vector<std::string> Sequence::chosen() const {
  std::vector<std::string> begun;
  for (std::size_t stage = 0; stage <= current_; ++stage) begun.push_back(stages_[stage]->spec.brief);
  if (begun.size() == stages_.size() && setup_.run.has_budget()) begun.back() = without_count_limits(begun.back());
  return begun;
}

void Sequence::swap(const std::string& /*slot*/, const std::string& /*operators*/) {
  throw InputError(fmt::format("'{}' chooses its operators itself; to swap them, name an algorithm with --algo",
                               setup_.algorithm.name()));
}

void Sequence::archive(base::SectionArchive& archive) {
  archive.fields("stage", current_);
  if (current_ >= stages_.size()) throw InputError("the saved run is at a stage that it does not have");
  for (std::size_t stage = 0; stage <= current_; ++stage) stages_[stage]->run.archive(archive);
  limit_current();
}

}  // namespace metaopt::host
