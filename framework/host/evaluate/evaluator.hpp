#pragma once

#include <atomic>
#include <exception>
#include <metaopt/abi/evaluator.hpp>
#include <metaopt/genome.hpp>
#include <mutex>
#include <optional>
#include <span>
#include <vector>

#include "host/evaluate/announcement.hpp"
#include "host/evaluate/call_recorder.hpp"
#include "host/evaluate/front_keeper.hpp"
#include "host/settings/options.hpp"

namespace metaopt::host {

/// The road that a run's batches of evaluations take. What it does depends on the batch and the counters alone, never
/// on threads, ranks or the clock.
class Evaluator final : public abi::Evaluator {
 public:
  /// The RemoteKind of its jobs, each of which is a genome that is answered with its Score and outputs.
  static constexpr auto job_kind = "evaluation";

  Evaluator(const abi::Problem& problem, CallRecorder& recorder, abi::Run& run)
      : problem_(problem), recorder_(recorder), run_(run) {}

  /// Lets slow evaluations go to other ranks, which set the run up from these settings.
  void share_with_ranks(Options settings) { rank_settings_ = std::move(settings); }

  /// For a problem with several objectives, before any evaluation. `shown` as for a Front.
  void keep_front(std::size_t shown) { front_.emplace(problem_, shown); }
  /// Null if there is one objective.
  [[nodiscard]] FrontKeeper* front() { return front_ ? &*front_ : nullptr; }
  [[nodiscard]] const FrontKeeper* front() const { return front_ ? &*front_ : nullptr; }

  [[nodiscard]] std::size_t objective_count() const override { return front_ ? several_->objective_count : 1; }
  [[nodiscard]] std::size_t calls_at_once() const override;
  bool evaluate(const Batch& batch) override;
  Score score(const void* genome) override;
  void abandon() override;

  /// What a Run's `find` returns for this id.
  void* answer(std::string_view wanted) { return wanted == id ? static_cast<abi::Evaluator*>(this) : nullptr; }
  /// Before another run begins on it.
  void forget() { longest_search_ = 0; }
  void archive(Archive& archive) { archive(longest_search_); }

 private:
  using Rows = std::span<const std::size_t>;

  /// How things stood before the first batch of an iteration.
  struct IterationStart {
    abi::Ledger ledger;
    std::uint64_t longest_search = 0;
    bool best_replaced = false;
    Genome best;  ///< if it has been replaced
  };

  struct Effort {
    std::uint64_t evaluations = 0;
    bool whole = false;
  };

  bool evaluate_rows(const Batch& batch);
  Rows list_wanted(const Batch& batch);
  Effort score_rows(const Batch& batch, Rows rows);
  Effort call_rows(const Batch& batch, Rows rows);
  [[nodiscard]] Announcement announce(const Batch& batch, Rows rows, const std::uint64_t* seeds) const;
  void score_row(const Batch& batch, std::size_t row);
  void score_timed(const Batch& batch, std::size_t row);
  void score_on_ranks(const Batch& batch, Rows rows);
  Effort improve_rows(const Batch& batch, Rows rows);
  Effort improve_together(const Batch& batch, Rows rows, std::uint64_t allowance);
  void keep_best(const Batch& batch, Rows rows);
  /// `costs` gets the genome's.
  void offer_to_front(const void* genome, Score score, const double* outputs, double* costs);

  [[nodiscard]] std::uint64_t evaluations_left() const;
  [[nodiscard]] bool may_begin(std::size_t row) const;
  void note_failure();
  template <class Body>
  void for_each(Rows rows, const Body& body);

  const abi::Problem& problem_;
  CallRecorder& recorder_;
  abi::Run& run_;
  Outputs outputs_{problem_};
  const abi::Objectives* several_ = problem_.view<abi::Objectives>();
  std::optional<FrontKeeper> front_;
  std::uint64_t longest_search_ = 0;  ///< the most evaluations that one local search has taken
  IterationStart start_;
  std::optional<Options> rank_settings_;
  std::atomic<double> seconds_each_ = 0;  ///< of the last evaluation that was timed

  // Of the batch under way.
  std::vector<std::size_t> wanted_;
  std::vector<double> own_outputs_;  ///< which a front needs, also if the algorithm does not
  std::vector<double> own_costs_;
  std::vector<std::size_t> waiting_;  ///< for a local search
  std::vector<abi::Subsearch::Outcome> outcomes_;
  StopFlag failed_ = false;
  std::mutex failure_mutex_;
  std::exception_ptr failure_;
};

}  // namespace metaopt::host
