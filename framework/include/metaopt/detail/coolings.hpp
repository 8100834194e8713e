#pragma once

#include <algorithm>
#include <cmath>

#include <metaopt/penalty.hpp>
#include <metaopt/rng.hpp>

namespace metaopt::detail {

/// Whether the one is worse than the other by a rounding error at most.
inline bool is_rounding(Score now, Score after) {
  return after.violation == now.violation && after.cost > now.cost &&
         after.cost - now.cost <= 1e-12 * std::abs(now.cost);
}

/// The share of worse steps to take. Nobody knows how long a run will last, so each cooling is followed by a longer
/// one.
class Coolings {
 public:
  Coolings() = default;
  Coolings(double first_share, double last_share, double steps, double items)
      : first_share_(first_share), last_share_(last_share), length_(steps), ample_length_(500 * items) {}

  [[nodiscard]] double share() const {
    // A short cooling could not undo what much heat does.
    const double mild = first_share_ * std::sqrt(length_ / ample_length_);
    const double first = std::min(first_share_, std::max(mild, last_share_));
    return first * std::exp(std::log(last_share_ / first) * steps_ / length_);
  }

  /// Returns whether a new cooling begins.
  bool advance() {
    if (++steps_ < length_) return false;
    steps_ = 0;
    length_ *= length_ < ample_length_ ? 2 : 1.3;
    return true;
  }

 private:
  double first_share_ = 1;
  double last_share_ = 1;
  double length_ = 1;
  double ample_length_ = 1;
  double steps_ = 0;
};

/// A temperature that follows from the share of worse steps that annealing is to take, so it needs no scale.
class Temperature {
 public:
  /// The one for this step. `share` is that share, and `rng` shows what annealing would do.
  double for_step(Score now, Score after, const Penalty& penalty, double share, Rng rng) {
    constexpr double pace = 0.02;
    // Where feasibility takes a huge weight, the temperature would follow that, and the objective would cease to count.
    if (const double change = std::abs(after.cost - now.cost); change > 0 && change < infinity) {
      usual_change_ += (change - usual_change_) * (usual_change_ > 0 ? 0.002 : 1);
    }
    if (penalty.has_weight() && usual_change_ > 0) temperature_ = std::min(temperature_, 0.3 * usual_change_);
    now = penalty.weigh(now);
    after = penalty.weigh(after);
    const double rise = after.cost - now.cost;
    if (after.violation != now.violation || rise <= 0 || !std::isfinite(rise) || is_rounding(now, after))
      return temperature_;
    if (temperature_ == 0) temperature_ = rise / 5;
    const double present = temperature_;
    const bool is_taken = rise < -present * std::log(1 - rng.uniform());
    temperature_ *= 1 + pace * (share - (is_taken ? 1 : 0));
    return present;
  }

 private:
  double temperature_ = 0;
  double usual_change_ = 0;  ///< of the objective alone
};

}  // namespace metaopt::detail
