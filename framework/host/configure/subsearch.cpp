#include "host/configure/subsearch.hpp"

#include <cstring>
#include <mutex>

#include "base/services.hpp"

namespace metaopt::host {
namespace {

/// One thread's copy of a nested algorithm.
class NestedRun final : public HostedRun {
 public:
  NestedRun(const Setup& setup, const AlgorithmSpec& spec, const HostedRun& outer, int depth)
      : HostedRun(*setup.problem, setup.problem.calls(), no_ranks, outer.stop_flag(), 0), outer_(outer) {
    budget = spec.budget.value_or(Budget());
    target = outer.target;
    nested = true;
    algorithm.emplace(setup, spec, *this, depth, make_subsearch);
    allowance = spec.budget.value_or((*algorithm)->plan().default_budget);
  }

  abi::Subsearch::Outcome improve(void* genome, const void* settled_genome, Rng rng, std::uint64_t most_evaluations) {
    if (std::exchange(outer_count_, outer_.ledger.evaluations) != outer_.ledger.evaluations) uncounted_ = 0;
    incumbent_.clear();
    local_searches_.longest = 0;
    budget = allowance;
    budget.evaluations = std::min(allowance.evaluations, most_evaluations);
    step_end = allowance.iterations;
    stream = rng;
    initial = genome;
    settled = settled_genome;
    begin_work(rng.fork(unlimited - 1));
    (*algorithm)->start();
    ledger.just_improved = 0;
    (*algorithm)->step();
    is_working_ = false;

    const bool starved = most_evaluations < allowance.evaluations &&
                         (incumbent_.is_abandoned() || ledger.evaluations >= most_evaluations);
    abi::Subsearch::Outcome outcome{ledger.best, ledger.evaluations, !starved && !*stop};
    if (ledger.has_best != 0) {
      std::memcpy(genome, best, for_algorithm().encoding().genome_size());
    } else {  // a tree search may end, or be cut short, without any genome
      outcome.score = for_algorithm().evaluate(genome);
      outcome.evaluations = std::min(outcome.evaluations + 1, most_evaluations);
    }
    uncounted_ += outcome.evaluations;
    return outcome;
  }

  void salvage(const NestedSearch::Finding& hear) {
    if (!std::exchange(is_working_, false)) return;
    algorithm->salvage(hear);
    hear(ledger, best);
  }

  std::optional<ConfiguredAlgorithm> algorithm;
  Budget allowance;  ///< for each genome

 private:
  static inline const Options no_ranks;

  [[nodiscard]] Origin origin() const override { return outer_.origin(); }
  [[nodiscard]] double share() const override { return outer_.share(); }
  void pass_on_best(Score score, std::uint64_t uncounted) const override {
    outer_.pass_on_best(score, uncounted_ + ledger.evaluations + uncounted);
  }
  void trace(const Event& /*event*/) override {}
  void emit(const void* /*genome*/) override {}
  void delegate(const abi::Counter& /*counter*/) override { throw InputError("a local search cannot count"); }
  [[nodiscard]] Tally tally() const override { return {}; }

  const HostedRun& outer_;
  std::uint64_t outer_count_ = 0;  ///< of evaluations, when the last search began
  std::uint64_t uncounted_ = 0;    ///< the evaluations of the searches since that count last changed
};

class Subsearch final : public NestedSearch {
 public:
  Subsearch(const Setup& setup, AlgorithmSpec spec, const HostedRun& outer, int depth)
      : setup_(setup), spec_(std::move(spec)), outer_(outer), depth_(depth), copies_(outer.workers) {
    if (depth > 4) throw InputError("local searches are nested more than four deep");
    if (copy_for(0).algorithm->islands().islands > 1)
      base::warn("a local search has no islands, so its --islands has no effect");
  }

  [[nodiscard]] const ConfiguredAlgorithm& algorithm() const override { return *copies_.front()->algorithm; }
  [[nodiscard]] std::uint64_t cost() const override { return copies_.front()->allowance.evaluations; }

  Outcome improve(std::size_t worker, void* genome, const void* settled, Rng rng, std::uint64_t most) override {
    return most == 0 ? Outcome{Score::worst(), 0, false} : copy_for(worker).improve(genome, settled, rng, most);
  }

  void salvage(const Finding& hear) override {
    for (const auto& run : copies_) {
      if (run) run->salvage(hear);
    }
  }

  [[nodiscard]] std::vector<Portfolio*> all_slots() const override {
    std::vector<Portfolio*> all;
    for (const auto& run : copies_) {
      if (run) std::ranges::copy(run->algorithm->all_slots(), std::back_inserter(all));
    }
    return all;
  }

 private:
  NestedRun& copy_for(std::size_t worker) {
    if (!copies_[worker]) {
      const std::scoped_lock lock(creation_);
      copies_[worker] = std::make_unique<NestedRun>(setup_, spec_, outer_, depth_);
    }
    return *copies_[worker];
  }

  const Setup& setup_;
  AlgorithmSpec spec_;
  const HostedRun& outer_;
  int depth_;
  std::mutex creation_;
  std::vector<std::unique_ptr<NestedRun>> copies_;
};

}  // namespace

std::unique_ptr<NestedSearch> make_subsearch(const Setup& setup, const AlgorithmSpec& spec, const HostedRun& outer,
                                             int depth) {
  return std::make_unique<Subsearch>(setup, spec, outer, depth);
}

}  // namespace metaopt::host
