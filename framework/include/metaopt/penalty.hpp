#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <functional>
#include <span>

#include <metaopt/score.hpp>

namespace metaopt {

/// Lets a search cross infeasible ground. Scores compare by violation first, which traps a search in the first feasible
/// corner that it meets. This adds the violation to the cost instead, under a weight that the search adapts.
/// Offer the true scores to Search, so that the result is still the best feasible genome seen.
///
/// Until it has seen violations differ it has no weight, and leaves every score as it is.
class Penalty {
 public:
  [[nodiscard]] bool has_weight() const { return weight_ > 0; }
  [[nodiscard]] double weight() const { return weight_; }

  /// How often it has seen violations differ, before it had a weight.
  [[nodiscard]] double observations() const { return violations_.count; }

  /// The score to compare by. Where either part is infinite, the violation still shows the way.
  [[nodiscard]] Score weigh(Score score) const {
    if (score.violation == 0 || !has_weight() || score.violation == infinity || score.cost == infinity) return score;
    return {0, score.cost + weight_ * score.violation};
  }

  /// For a walk, which offers only the genomes that it moves to: one that beats the run's `best` goes before all
  /// others.
  [[nodiscard]] Score weigh_against_best(Score score, Score best) const {
    if (!has_weight() || !(score < best)) return weigh(score);
    return {score.violation > 0 ? -1 / score.violation : -infinity, score.cost};
  }

  /// Shows it two genomes that the search compares. The first weight makes a typical difference in violation count as
  /// much as a typical difference in cost.
  void observe(Score one, Score other) {
    if (has_weight() || (one.violation == 0 && other.violation == 0)) return;
    costs_.add(one.cost - other.cost);
    violations_.add(one.violation - other.violation);
  }

  /// Multiplies the weight: by more than 1 if the search has lately been feasible too seldom, else by less.
  /// If there is no weight yet, it sets the first from what it has observed.
  void adapt(double factor) {
    if (has_weight()) {
      weight_ = std::clamp(weight_ * factor, first_weight_ * 1e-6, first_weight_ * 1e15);
    } else if (violations_.count > 0) {
      weight_ = first_weight_ = std::clamp(costs_.typical() / violations_.typical(), 1e-100, 1e100);
    }
  }

  /// Once in each generation of a population: raises the weight while the leader is infeasible, and lowers it while
  /// many are feasible. `pace` is the factor of one raise.
  void adapt_to(std::span<const Score> scores, double pace) {
    for (std::size_t i = 1; i < scores.size() && !has_weight(); ++i) observe(scores[i - 1], scores[i]);
    if (!has_weight()) return adapt(1);
    const Score leader = std::ranges::min(scores, std::less(), [&](Score score) { return weigh(score); });
    const auto feasible = static_cast<double>(std::ranges::count(scores, 0.0, &Score::violation));
    const double share = feasible / static_cast<double>(scores.size());
    if (leader.violation > 0 && share < 0.5) adapt(pace);
    if (leader.violation == 0 && share > 0.2 && share < 1) adapt(1 / pace);
  }

 private:
  /// A geometric mean, which a few huge terms do not sway.
  struct Differences {
    void add(double difference) {
      if (difference == 0 || !std::isfinite(difference)) return;
      log_sum += std::log(std::abs(difference));
      ++count;
    }
    [[nodiscard]] double typical() const { return count > 0 ? std::exp(log_sum / count) : 1; }

    double log_sum = 0;
    double count = 0;
  };

  double weight_ = 0;
  double first_weight_ = 0;
  Differences costs_;
  Differences violations_;
};

}  // namespace metaopt
