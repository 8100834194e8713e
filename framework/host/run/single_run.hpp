#pragma once

#include <map>
#include <memory>
#include <metaopt/genome.hpp>
#include <optional>

#include "host/configure/configured_algorithm.hpp"
#include "host/evaluate/evaluator.hpp"
#include "host/parallel/task_rounds.hpp"
#include "host/parallel/threads.hpp"
#include "host/run/counting.hpp"
#include "host/run/engine.hpp"
#include "host/run/given_designs.hpp"

namespace metaopt::host {

/// How many of the problem's evaluations may overlap in this process.
std::size_t workers_for(const abi::Problem& problem, std::size_t threads);

/// One algorithm on its way: its counters, its best, its swaps, and the host's services to it.
class SingleRun final : public Engine, private abi::Run {
 public:
  /// `index` tells islands or stages apart, each of which has its own random numbers and saved sections.
  SingleRun(const Setup& setup, Signals& signals, std::size_t threads, std::uint64_t index = 0);

  [[nodiscard]] const ConfiguredAlgorithm& algorithm() const { return *algorithm_; }
  /// The user's, or else the algorithm's default.
  [[nodiscard]] Budget budget_in_force() const { return budget; }
  void limit(const Budget& share) { budget = share; }
  /// Before the first step: as --init-file.
  void start_from(const void* genome);
  /// The options that set this run up again, for ranks that help to count or to evaluate.
  void share_with_ranks(const Options& settings);
  /// On such a rank: starts the algorithm, and returns the counter that it delegates.
  const abi::Counter& start_counter();
  [[nodiscard]] bool reached_target() const;
  [[nodiscard]] bool at(std::uint64_t iteration) const {
    return started_ && !abandoned_ && ledger.iterations >= iteration;
  }

  void listen(Listener* listener, bool trace_events) override;
  void keep_resumable() override { resumable_ = true; }
  void advance(std::uint64_t until) override;
  void salvage() override;
  [[nodiscard]] std::optional<Stop> finished() const override;
  [[nodiscard]] abi::Ledger totals() const override { return ledger; }
  [[nodiscard]] const void* best_genome() const override { return best_.data(); }
  void add_to_front(Front& front, bool has_ended) const override { evaluator_.front()->add_to(front, has_ended); }
  [[nodiscard]] base::Record figures() const override;
  [[nodiscard]] std::vector<OperatorUse> uses() const override { return algorithm_->uses(); }
  [[nodiscard]] Tally counted() const override { return tally(); }
  [[nodiscard]] std::optional<double> share_done() const override;
  void swap(const std::string& slot, const std::string& operators) override { algorithm_->slot(slot).fill(operators); }
  void pin(const std::string& slot) override { algorithm_->slot(slot).pin(); }
  void archive(base::SectionArchive& archive) override;
  void rewind() override;

 private:
  void* find(const char* id) override;
  [[nodiscard]] Tally tally() const override { return counting_ ? counting_->tally() : Tally{}; }
  void for_each(std::size_t count, Body body, void* closure) override;
  void abandon() override;
  void trace(const Event& event) override { listener_->on_event(event, ledger); }
  void emit(const void* genome) override;
  void delegate(const abi::Counter& counter) override;

  /// Null if nobody could help.
  abi::Tasks* find_tasks();
  void start_algorithm();
  /// Makes the swaps that are due, and returns the iteration of the next.
  std::uint64_t swap_due();

  const Setup& setup_;
  Signals& signals_;
  std::size_t threads_;
  std::uint64_t index_;
  std::string section_prefix_;
  std::map<Body, LoopRunner> loops_;  ///< one for each loop, since threads may pay for one and not for the next
  Evaluator evaluator_;
  std::optional<ConfiguredAlgorithm> algorithm_;
  Genome initial_;        ///< until the start is complete
  GivenDesigns designs_;  ///< likewise
  Genome best_;
  Listener* listener_ = nullptr;
  Options settings_;
  bool resumable_ = false;
  bool started_ = false;
  std::uint64_t swapped_at_ = unlimited;
  std::uint64_t swaps_seen_ = 0;  ///< then; a resumed run may have more

  // How things stood before an abandoned iteration was counted.
  bool abandoned_ = false;
  abi::Ledger whole_ledger_;
  Genome whole_best_;

  std::optional<TaskRounds> tasks_;
  std::unique_ptr<Counting> counting_;
};

}  // namespace metaopt::host
