#pragma once

#include <span>
#include <vector>

#include "schedule.hpp"

namespace declared {

/// The value of each of a model's variables. Times may lie beyond their bounds.
struct Plan {
  void archive(metaopt::Archive& archive) { archive(values, score, is_true); }

  std::vector<double> values;
  metaopt::Score score = metaopt::Score::worst();
  bool is_true = false;  ///< the score is the model's, and no estimate of how far the plan is from fitting
};

/// A local search on schedules. It works on one start for a while, which is called a round.
class Improver {
 public:
  Improver() = default;
  Improver(const Improver&) = delete;
  Improver& operator=(const Improver&) = delete;
  virtual ~Improver() = default;

  /// The times among these values give only their order. `effort` is from 1 up.
  virtual void begin_round(std::span<const double> values, double effort) = 0;
  /// False if the round is over.
  virtual bool step(Rng& rng) = 0;
  virtual void archive(metaopt::Archive& archive) = 0;

  Plan best;  ///< of the round, once that is over. Before, it is at least as good as any that beats all earlier rounds
};

}  // namespace declared
