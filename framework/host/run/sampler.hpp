#pragma once

#include <vector>

#include "host/configure/setup.hpp"
#include "host/evaluate/pipeline.hpp"
#include "host/run/estimates.hpp"

namespace metaopt::host {

/// The best score of a noisy search is a lucky draw. So fresh samples choose among its leaders, and others then measure
/// the winner: at the end, and on the way to see whether the target is reached.
class Sampler {
 public:
  /// The share of a time limit that is left to the search.
  static constexpr double search_share = 0.8;

  explicit Sampler(const Setup& setup) : setup_(setup) {}

  /// Of --max-evals, what the search cannot have. Throws an InputError if that leaves it nothing.
  [[nodiscard]] std::uint64_t reserve() const;
  /// The iteration at which to call `check_target`.
  [[nodiscard]] std::uint64_t next_check() const { return setup_.run.target ? next_check_ : unlimited; }
  /// Takes samples if a draw has reached the target, and if all checks stay a small part of the work.
  void check_target(const abi::Ledger& search, StopFlag& stop);
  [[nodiscard]] bool has_reached_target() const { return has_reached_target_; }

  /// Once the search is over and has leaders, with time for `affordable` more calls. After a stop there are fewer
  /// samples, or none. Of a front it takes as many points as can have a few samples each.
  void sample_result(const abi::Ledger& search, std::optional<Front> front, double affordable, StopFlag& stop);

  /// The winner, or the points of a front. Each has a sample at least.
  [[nodiscard]] std::vector<Assessment> estimates() const;
  [[nodiscard]] std::uint64_t evaluations() const { return spent_on_checks_ + spent_; }
  void archive(Archive& archive) { archive(next_check_, spent_on_checks_, sampled_after_, last_plan_); }

 private:
  struct Plan {
    /// For a run of so many evaluations in all. `samples` as in the CallPolicy.
    static Plan within(std::uint64_t evaluations, std::uint64_t samples);
    [[nodiscard]] std::uint64_t total() const { return for_choice + for_winner; }

    std::uint64_t for_choice = 0;
    std::uint64_t for_winner = 0;
  };

  struct Candidate {
    Genome genome;
    std::size_t rank = 0;  ///< among the leaders
    std::vector<CallRecord> samples = {};
  };

  void begin(std::uint64_t purpose, std::uint64_t searched, StopFlag& stop);
  /// Gives each candidate so many more samples.
  void add_samples(std::uint64_t each);
  void take_leaders(const ConstraintNoise& noise, std::size_t count);
  void choose_winner(Plan plan);

  const Setup& setup_;
  const abi::Problem& problem_ = *setup_.problem;
  Pipeline pipeline_{problem_, setup_.problem.calls(), setup_.settled};
  std::uint64_t next_check_ = 0;
  std::uint64_t spent_on_checks_ = 0;  ///< that have not confirmed the target
  bool has_reached_target_ = false;
  std::uint64_t sampled_after_ = 0;  ///< the search's evaluations, when a result was last sampled
  Plan last_plan_;

  // Of the latest sampling.
  std::vector<Candidate> candidates_;
  std::uint64_t spent_ = 0;
  Rng seeds_;
  std::uint64_t seeds_given_ = 0;
  Origin origin_;
  StopFlag* stop_ = nullptr;
};

}  // namespace metaopt::host
