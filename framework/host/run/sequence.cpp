#include "host/run/sequence.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <metaopt/abi/choosing.hpp>

#include "host/settings/arguments.hpp"

namespace metaopt::host {
namespace {

std::uint64_t left_of(std::uint64_t limit, std::uint64_t used) {
  return limit == unlimited ? unlimited : limit - std::min(limit, used);
}

/// With `rest`, that is its budget in place of its own.
std::unique_ptr<SingleRun> make_stage(const Setup& setup, Signals& signals, const StageSpec& stage,
                                      std::optional<Budget> rest, std::size_t index) {
  const AlgorithmSpec spec = AlgorithmSpec::parse(setup.registry, stage.whole, setup.problem->encoding().name());
  auto run = std::make_unique<SingleRun>(setup, signals, spec, rest ? rest : spec.budget, index);
  const ConfiguredAlgorithm& algorithm = run->algorithm();
  if (algorithm.as<abi::Chooser>() == nullptr && !algorithm->plan().ignores_target && algorithm.islands().islands == 1)
    return run;
  throw InputError(fmt::format("'{}' cannot run \"{}\" as one of its stages; give that to --algo",
                               setup.algorithm.name(), stage.brief));
}

struct StageList final : abi::Stages {
  explicit StageList(const Setup& of) : setup(of) {}

  void add(const char* spec) override { specs.push_back({spec, spec}); }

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

Sequence::Sequence(const Setup& setup, Signals& signals, std::unique_ptr<SingleRun> chooser)
    : Engine(std::move(chooser)),
      setup_(setup),
      signals_(signals),
      chooser_(std::move(std::exchange(runs_, {}).front())) {
  StageList list(setup);
  if (list.specs.empty()) chooser_->algorithm().as<abi::Chooser>()->choose(list);
  if (list.specs.empty()) throw PluginError(fmt::format("'{}' chose no algorithm", setup.algorithm.name()));
  for (const StageSpec& spec : list.specs) add_stage(spec, &spec == &list.specs.back());
  limit(setup.run.budget());
}

void Sequence::add_stage(const StageSpec& spec, bool is_last) {
  std::optional<Budget> rest = is_last ? setup_.run.given_budget() : std::nullopt;
  for (const Budget& earlier : budgets_) {
    if (rest) rest->evaluations = std::max<std::uint64_t>(left_of(rest->evaluations, earlier.evaluations), 1);
  }
  const SingleRun& stage = *runs_.emplace_back(make_stage(setup_, signals_, spec, rest, specs_.size()));
  budgets_.push_back(rest ? Budget() : stage.budget);
  specs_.push_back({spec.brief, stage.algorithm().spec_text()});
}

Budget Sequence::budget() const {
  if (setup_.run.has_budget()) return whole_;
  Budget sum = budgets_.back();
  sum.evaluations = 0;
  for (const Budget& own : budgets_) sum.evaluations += std::min(own.evaluations, unlimited - sum.evaluations);
  return sum;
}

void Sequence::limit(const Budget& whole) {
  whole_ = whole;
  const Budget& own = budgets_[current_];
  const abi::Ledger spent = spent_before(current_);
  run(current_).budget = {std::min(own.evaluations, left_of(whole.evaluations, spent.evaluations)),
                          std::min(own.iterations, left_of(whole.iterations, spent.iterations)),
                          std::min(own.stall, whole.stall)};
}

void Sequence::advance(std::uint64_t until) {
  do {
    if (run(current_).finished()) {
      if (finished() || signals_.stop) return;
      if (const SingleRun& leader = run(leading()); leader.ledger.has_best != 0)
        run(current_ + 1).start_from(leader.best);
      ++current_;
      limit(whole_);
    }
    run(current_).advance(left_of(until, iterations_before(current_)));
  } while (run(current_).finished() && totals().iterations < until && !signals_.pause);
}

std::optional<Stop> Sequence::finished() const {
  const std::optional<Stop> stop = run(current_).finished();
  const bool settles_it = stop == Stop::solved || stop == Stop::exhausted || stop == Stop::target;
  if (!stop || settles_it || current_ + 1 == runs_.size()) return stop;
  const abi::Ledger sum = totals();
  if (sum.evaluations >= whole_.evaluations) return Stop::evaluations;
  if (sum.iterations >= whole_.iterations) return Stop::iterations;
  return std::nullopt;
}

abi::Ledger Sequence::spent_before(std::size_t stage) const {
  abi::Ledger sum;
  for (const auto& earlier : Runs(runs_).first(stage)) {
    sum.evaluations += earlier->ledger.evaluations;
    sum.iterations += earlier->ledger.iterations;
  }
  return sum;
}

abi::Ledger Sequence::totals() const {
  abi::Ledger sum = Engine::totals();
  sum.ending = run(current_).ledger.ending;
  return sum;
}

/// Of two figures with one name, the later stage's.
base::Record Sequence::figures() const {
  base::Record all;
  for (const auto& stage : begun()) {
    for (const base::Field& figure : stage->figures()) {
      std::erase_if(all, [&](const base::Field& earlier) { return earlier.name == figure.name; });
      all.push_back(figure);
    }
  }
  return all;
}

std::vector<std::string> Sequence::chosen() const {
  std::vector<std::string> briefs;
  for (std::size_t stage = 0; stage <= current_; ++stage) briefs.push_back(specs_[stage].brief);
  if (briefs.size() < specs_.size() || !setup_.run.has_budget()) return briefs;
  Spec last = parse_spec(briefs.back());  // which has the rest of the user's budget in place of its own
  last.options = canonical(std::move(last.options));
  take_count_limits(last.options);
  briefs.back() = spec_text(last);
  return briefs;
}

void Sequence::swap(const std::string& /*slot*/, const std::string& /*operators*/) {
  throw InputError(fmt::format("'{}' chooses its operators itself; to swap them, name an algorithm with --algo",
                               setup_.algorithm.name()));
}

void Sequence::archive(base::SectionArchive& archive) {
  archive.fields("stage", current_);
  if (current_ >= runs_.size()) throw InputError("the saved run is at a stage that it does not have");
  Engine::archive(archive);
  limit(whole_);
}

}  // namespace metaopt::host
