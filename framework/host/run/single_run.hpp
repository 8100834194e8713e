#pragma once

#include <memory>
#include <optional>

#include "host/configure/configured_algorithm.hpp"
#include "host/parallel/task_rounds.hpp"
#include "host/run/counting.hpp"
#include "host/run/given_designs.hpp"
#include "host/run/listener.hpp"
#include "host/run/result.hpp"

namespace metaopt::host {

/// How many of the problem's evaluations may overlap in this process.
std::size_t workers_for(const abi::Problem& problem, std::size_t threads);

/// One algorithm on its way: its start, its steps, its swaps and its end.
class SingleRun final : public HostedRun {
 public:
  /// Without `given`, the budget is the algorithm's default. `index` tells islands or stages apart, each of which has
  /// its own random numbers and saved sections.
  SingleRun(const Setup& setup, Signals& signals, const AlgorithmSpec& spec, std::optional<Budget> given,
            std::uint64_t index = 0);

  [[nodiscard]] const ConfiguredAlgorithm& algorithm() const { return *algorithm_; }
  [[nodiscard]] std::uint64_t index() const { return index_; }
  [[nodiscard]] const Incumbent& incumbent() const { return incumbent_; }
  /// Between steps: another run's best, which becomes its start, or its own best if it is better.
  void hear_of(const void* genome, Score score);
  /// On another rank: starts the algorithm, and returns the counter that it delegates.
  const abi::Counter& start_counter();
  [[nodiscard]] bool reached_target() const;
  [[nodiscard]] bool at(std::uint64_t iteration) const {
    return started_ && !incumbent_.is_abandoned() && ledger.iterations >= iteration;
  }
  [[nodiscard]] Improvements improvements() const {
    return started_ ? incumbent_.improvements.value_or(Improvements()) : Improvements();
  }
  [[nodiscard]] Tally tally() const override { return counting_ ? counting_->tally() : Tally{}; }

  // As an Engine's.
  void listen(Listener* listener, bool trace_events);
  void advance(std::uint64_t until);
  void salvage();
  [[nodiscard]] std::optional<Stop> finished() const;
  [[nodiscard]] base::Record figures() const;
  [[nodiscard]] std::optional<double> share_done() const;
  void archive(base::SectionArchive& archive);
  void rollback();

 private:
  void* find(const char* wanted) override;
  [[nodiscard]] Origin origin() const override { return {index_, ledger.iterations, ledger.evaluations}; }
  [[nodiscard]] double share_of_time() const override { return signals_.share_of_time ? signals_.share_of_time() : 0; }
  void pass_on_best(Score score, std::uint64_t uncounted) const override {
    if (signals_.on_best) signals_.on_best(score, uncounted);
  }
  void trace(const Event& event) override { listener_->on_event(event, ledger); }
  void emit(const void* genome) override;
  void delegate(const abi::Counter& counter) override;

  /// Null if nobody could help.
  abi::Tasks* find_tasks();
  void start_algorithm();
  /// Makes the swaps that are due, and returns the iteration of the next.
  std::uint64_t swap_due();
  [[nodiscard]] std::optional<Stop> spent_budget() const;

  const Setup& setup_;
  Signals& signals_;
  std::uint64_t index_;
  std::optional<ConfiguredAlgorithm> algorithm_;
  Genome initial_;        ///< until the start is complete
  GivenDesigns designs_;  ///< likewise
  Listener* listener_ = nullptr;
  bool started_ = false;
  std::uint64_t swapped_at_ = unlimited;
  std::uint64_t swaps_seen_ = 0;  ///< then; a resumed run may have more
  std::optional<TaskRounds> tasks_;
  std::unique_ptr<Counting> counting_;
};

}  // namespace metaopt::host
